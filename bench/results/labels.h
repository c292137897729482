/* Decides which machine a row with no label is from. */
#ifndef BENCH_RESULTS_LABELS_H
#define BENCH_RESULTS_LABELS_H

#include "bench/results/reader.h"

/* Gives every row a label. Rows that have none take that of the labelled row above them (at the top, below
 * them), as after a sweep that was resumed without --label. But where that would give a machine two models
 * of one device, or one measurement twice, they are a machine of their own, and take `fallback`. */
void labels_fill(results *file, const char *fallback);

#endif
