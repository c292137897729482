/* Matches the ok rows of one kernel, generator and precision on two devices. */
#ifndef BENCH_COMPARE_MATCHING_H
#define BENCH_COMPARE_MATCHING_H

#include "bench/compare/match.h"
#include "bench/results/dataset.h"

/* The source's ok rows of a kernel and pair, in setup order. They are not to be freed. */
row_list matching_rows_of(const source *s, int kernel, int pair);

/* For rows of one model: setup order, without the threads, ranks and instruction set. */
int matching_order_launch(const row *a, const row *b);

typedef struct {
    match_list matches;
    size_t base_rows, other_rows; /* that have a counterpart */
} matching;

/* For the same hardware: each configuration that both have. Where the later run had other threads, ranks or
 * instructions for a launch, that is the change to be measured, and the two rows match too. */
matching matching_by_setup(const row_list *base, const row_list *other);

/* For different hardware: the two best launches for each job size that both have. */
matching matching_by_workload(const row_list *base, const row_list *other);

/* The size to quote: the largest in common that either side quotes, else the largest in common, else 0. */
uint64_t matching_lead_points(const row_list *base, const row_list *other);

/* The two best launches at a size that both have. A side is not blamed for launches that it did not try:
 * where it has only some of the other's, both choose from those. If counting cannot be compared, they are
 * the best for the whole job. */
match matching_best(const row_list *base, const row_list *other, uint64_t points, timed_part part);

/* A sampler's default size follows from its text, so an edit can leave two runs with no large job in common.
 * This is then each side's best launch at its own size. Otherwise it has no match. */
matching matching_resized(const row_list *base, const row_list *other);

/* The best of the launches that have so many points, or NULL. */
const row *matching_best_launch(const row_list *rows, uint64_t points, timed_part part);

#endif
