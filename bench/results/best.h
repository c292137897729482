/* Picks the best launch among ok rows of one kernel, generator and precision. */
#ifndef BENCH_RESULTS_BEST_H
#define BENCH_RESULTS_BEST_H

#include "bench/results/experiments.h"
#include "bench/results/row.h"

#define PLATEAU 0.99 /* of the best rate */

/* The job size to quote: the largest that a preset's core or a tuning was for, else the fastest row's.
 * 0 if there are no rows. */
uint64_t best_points(const row_list *rows);

/* The best launch for counting `points` points, or NULL. The last winner that was measured again is
 * taken, unless it has been outdone. Otherwise, of the launches that tie for the fastest counting, the
 * quickest whole job wins. */
const row *best_at(const row_list *rows, uint64_t points);
const row *best_of(const row_list *rows);

#endif
