/* Tunes one job on one card: picks the candidates, runs the search on the device, and makes the rows. */
#ifndef BENCH_TUNE_TUNER_H
#define BENCH_TUNE_TUNER_H

#include "bench/measure/measure.h"
#include "bench/sweep/axis.h"
#include "bench/tune/search.h"

#define TUNE_BUDGET_S 1.0

typedef struct {
    config config;      /* whose launch is ignored */
    axis grids, blocks; /* empty for the usual ones */
    objective_id objective;
    double budget_s;
    bool every_row; /* verify every candidate, so that its row can be written */
} tune_request;

enum { COMMON_OCCUPANCY, COMMON_1024_BY_256, COMMON_COUNT };

typedef struct {
    tune_request request;
    candidate *candidates;
    row *rows; /* one for each candidate, of its longest job; it has a time if the candidate has points */
    size_t count;
    size_t best, common[COMMON_COUNT];
    launch_info launch; /* the best's */
    bool found;
} tuning;

/* Fails unless the device is one GPU. */
bool tuner_takes(const device_info *info, error *err);
/* After Ctrl-C it fails, but `found` may be set. Free the result whatever the outcome. */
bool tuner_run(rig *r, device *d, const tune_request *request, tuning *result, error *err);
void tuning_free(tuning *t);

#endif
