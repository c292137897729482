/* The tuner's search. It sees a device and the clock only through `search_device`, so it is a pure function
 * of what that returns. docs/tuning.md describes it. */
#ifndef BENCH_TUNE_SEARCH_H
#define BENCH_TUNE_SEARCH_H

#include "bench/results/objective.h"
#include "bench/stats/stats.h"

/* A launch that the search may try. */
typedef struct {
    uint64_t grid, block;
    bool allowed; /* may be recommended */
    bool common;  /* is measured beside the winner, to give the gain */
    /* The search fills in the rest. */
    uint64_t points;   /* of the longest job tried; 0 if none was */
    double floor_s;    /* counting one point a stream */
    samples estimates; /* of the objective for the whole job, from jobs of `points` */
    double estimate_s; /* their median, as it stood before the confirmation */
    bool ties;         /* with the quickest */
} candidate;

/* One run of a job afresh. */
typedef struct {
    double setup_s, count_s, total_s;
} trial;

typedef struct {
    /* Times `points` points with the candidate at `index`. `kept` is false for a run that is only a step
     * towards an estimate. Returning false ends the search. */
    bool (*run)(void *context, size_t index, uint64_t points, bool kept, trial *result);
    double (*now_s)(void *context);
    void *context;
} search_device;

typedef struct {
    uint64_t points;
    objective_id objective;
    double budget_s;
    double draws;         /* in each point, on average; 0 for pi */
    uint64_t most_points; /* if not 0, no trial is longer, and the whole job's time stays an estimate */
} search_goal;

/* Candidates are tried in their order, so the likeliest come first. Returns the recommendation, or NULL if
 * nothing was measured. Unless the search was ended, the estimates of it and of the common candidates are
 * new ones, from the confirmation on the longest job. */
const candidate *search_launches(candidate *all, size_t count, const search_goal *goal,
                                 const search_device *target);

#endif
