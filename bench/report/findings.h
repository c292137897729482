/* What the rows show, in sentences. */
#ifndef BENCH_REPORT_FINDINGS_H
#define BENCH_REPORT_FINDINGS_H

#include "bench/results/dataset.h"
#include "bench/text/page.h"

void findings_write(const page *p, const dataset *d);

#endif
