/* Names a dataset's sources with as little as tells them apart. */
#ifndef BENCH_RESULTS_NAMES_H
#define BENCH_RESULTS_NAMES_H

#include "bench/results/dataset.h"

/* Sets the `device` and the `name` of every source. */
void names_give(dataset *d);

#endif
