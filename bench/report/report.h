#ifndef BENCH_REPORT_REPORT_H
#define BENCH_REPORT_REPORT_H

#include "bench/results/dataset.h"

/* Writes index.html, report.md and the charts into the folder. A failure leaves the folder as it was. */
bool report_write(const dataset *d, const char *folder, error *err);

#endif
