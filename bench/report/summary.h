/* The tables and sentences that reports, comparisons and the end of pibench bench share. */
#ifndef BENCH_REPORT_SUMMARY_H
#define BENCH_REPORT_SUMMARY_H

#include "bench/results/dataset.h"
#include "bench/text/page.h"

/* Each device's best launch for each pair, with curand and tuned. `prices` has one a machine, or is NULL. */
void summary_write_best(const page *p, const dataset *d, const double *prices);
/* Whether that table would have energy, clocks or prices. */
bool summary_has_efficiency(const dataset *d, const double *prices);
void summary_write_machines(const page *p, const dataset *d);

#endif
