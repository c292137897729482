/* Picks the best launch among ok rows of one model, kernel, generator and precision.
 *
 * Hardware is ranked by counting. Advice goes by the whole job, since seeding the streams of a large launch
 * can take longer than counting. */
#ifndef BENCH_RESULTS_BEST_H
#define BENCH_RESULTS_BEST_H

#include "bench/results/experiments.h"
#include "bench/results/objective.h"
#include "bench/results/row.h"

#define PLATEAU 0.99 /* a launch with this share of the best speed is as good as the best */

/* The job size to quote: the largest that a preset's core or a tuning was for, else the fastest row's.
 * 0 if there are no rows. */
uint64_t best_points(const row_list *rows);

/* The best launch for counting `points` points, or NULL. The last winner that was measured again is
 * taken, unless it has been outdone. Otherwise, of the launches that tie for the fastest counting, the
 * quickest whole job wins. */
const row *best_at(const row_list *rows, uint64_t points);
/* The same at best_points. */
const row *best_of(const row_list *rows);

/* The launch to recommend for `points` points, or NULL. For OBJECTIVE_COUNT that is best_at's. By the whole
 * job it is again the last winner, unless outdone; otherwise ties go as in pibench tune, to the fewest
 * streams and then the largest block. Where no row has a time for the whole job, counting decides. */
const row *best_for(const row_list *rows, uint64_t points, objective_id objective);

/* The row's time by the objective. A row with no time for the whole job gives its counting time. */
interval best_time(const row *r, objective_id objective);

#endif
