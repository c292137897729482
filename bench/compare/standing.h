#ifndef BENCH_COMPARE_STANDING_H
#define BENCH_COMPARE_STANDING_H

#include "bench/results/dataset.h"
#include "bench/text/page.h"

/* A table of each device's speed over the built-in reference results. */
void standing_write(const page *p, const dataset *d);

#endif
