/* Chooses the rows that compare and report look at. */
#ifndef BENCH_RESULTS_FILTER_H
#define BENCH_RESULTS_FILTER_H

#include "bench/results/row.h"
#include "bench/text/text.h"

/* Each list holds the names that the user gave for that option. An empty list lets every row through. */
typedef struct {
    text_list devices, kernels, rngs, precisions, samplers;
} row_filter;

/* Case does not matter. The device `gpu` is every row with a GPU in it, and any other is exact. A sampler
 * may be given by its path. */
bool filter_passes(const row_filter *filter, const row *r);

/* Refuses a kernel, generator or precision that does not exist. */
bool filter_check_names(const row_filter *filter, error *err);
/* Refuses a name that none of the rows has, and a filter that lets none of them through. */
bool filter_check_matches(const row_filter *filter, const row_list *rows, error *err);

#endif
