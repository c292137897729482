/* Chooses the rows that compare and report look at. */
#ifndef BENCH_RESULTS_FILTER_H
#define BENCH_RESULTS_FILTER_H

#include "bench/text/text.h"

/* Each list holds the names that the user gave for that option. An empty list lets every row through. */
typedef struct {
    text_list devices, kernels, rngs, precisions, samplers;
} row_filter;

#endif
