/* The launches that were tried for one job, and how they stand to the best. */
#ifndef BENCH_REPORT_LAUNCHES_H
#define BENCH_REPORT_LAUNCHES_H

#include "bench/report/scope.h"

typedef struct {
    row_list rows;   /* one for each launch, by block and then grid; free `at` */
    const row *best; /* the one to recommend; NULL if there are no rows */
    objective_id objective;
    double top_rate; /* by the objective */
} launches;

/* Those of a GPU's kernel and pair at the size to quote. Of a preset's rows, only its map of blocks and grids
 * counts, at the size that it was made at. A sweep that held the points for each thread, and not their sum,
 * is taken as one job too. */
launches launches_of(const scope *s, const source *gpu, int kernel, int pair);

/* The launch's speed by the objective, as a share of the top rate. */
double launches_share(const launches *all, const row *r);
/* "1e9 points", or "4,096 points for each thread". */
shown launches_describe(const launches *all);

#endif
