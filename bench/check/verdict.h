/* Judges devices that were soaked together: by their counts, by each other, and by known results. */
#ifndef BENCH_CHECK_VERDICT_H
#define BENCH_CHECK_VERDICT_H

#include "bench/cluster/soak.h"
#include "bench/measure/rig.h"
#include "bench/results/dataset.h"

typedef struct {
    const soak_result *soak;
    row rows[PAIR_COUNT];
    double points_per_s;           /* the geometric mean of the pairs; NAN unless every count was right */
    double change;                 /* from the first third of the time to the last, as a ratio; or NAN */
    double known_rate;             /* for the caller to fill in, or NAN */
    double over_peers, over_known; /* NAN with nothing to judge by */
    error fault;
} verdict;

/* Makes the rows, and finds a wrong count or a failure. */
verdict verdict_of_counts(rig *r, const soak_plan *plan, const soak_result *soak);

/* The typical rate of the device's model on the plan's jobs, or NAN if the results have none. */
double verdict_known_rate(const dataset *known, const device_info *info, const soak_plan *plan);

void verdicts_judge_speed(verdict *all, size_t count, double tolerance);

#endif
