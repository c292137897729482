/* Judges devices that were soaked together: by their counts, their sensors, each other, and known results. */
#ifndef BENCH_CHECK_VERDICT_H
#define BENCH_CHECK_VERDICT_H

#include "bench/check/soak.h"
#include "bench/measure/record.h"
#include "bench/results/dataset.h"

/* A rate for each pair. One that is unknown is NAN. */
typedef struct {
    double of[PAIR_COUNT];
} pair_rates;

typedef struct {
    const soak_result *soak;
    row rows[PAIR_COUNT];
    double points_per_s;           /* the geometric mean of the pairs; NAN unless every count was right */
    double change;                 /* from the first third of the time to the last, as a ratio; or NAN */
    pair_rates known;              /* for the caller to fill in */
    double over_peers, over_known; /* in the worst pair; NAN with nothing to judge by */
    error fault;
} verdict;

/* Makes the rows, and finds a wrong count or a failure. */
verdict verdict_of_counts(recorder *r, const soak_plan *plan, const soak_result *soak);

/* The typical rates of the device's model on the plan's jobs. They are all known, or all NAN. */
pair_rates verdict_known_rates(const dataset *known, const device_info *info, const soak_plan *plan);

/* Finds the devices that are held back by their hardware, or more than `tolerance` slow in any pair. */
void verdicts_judge_speed(verdict *all, size_t count, double tolerance);

bool verdict_judged_speed(const verdict *v);

#endif
