/* Tunes one job on one card: runs the search on the device, verifies the winner, and makes the rows. */
#ifndef BENCH_TUNE_TUNER_H
#define BENCH_TUNE_TUNER_H

#include "bench/measure/meter.h"
#include "bench/tune/candidates.h"

typedef struct {
    config config;      /* whose launch is ignored */
    axis grids, blocks; /* empty for the usual ones */
    objective_id objective;
    double budget_s;       /* for the search */
    bool verify_every_row; /* so that each candidate's can be written */
    bool verify_every_stream;
    /* A sampler's search runs only short jobs. The winner then runs the whole job, unless that would pass
     * this deadline. 0 is none. */
    double whole_job_deadline_s;
} tune_request;

typedef struct {
    tune_request request;
    candidate_list candidates;
    row *rows; /* one for each candidate, of its longest job; it has a time if the candidate has points */
    bool found;
    /* If so: */
    size_t best;
    config config;      /* the best, on the whole job */
    row recommendation; /* on the whole job if that was run, and otherwise on the longest that was */
    double seconds;     /* for the whole job, by the objective; an estimate unless that was run */
    bool verified;      /* false only after Ctrl-C */
} tuning;

/* Fails unless the device is one GPU. */
bool tuner_takes(const device_info *info, error *err);
/* After Ctrl-C it fails, but `found` may be set. Free the result whatever the outcome. */
bool tuner_run(meter *m, backend *card, const tune_request *request, tuning *result, error *err);
void tuning_free(tuning *t);

bool tuning_ran_whole_job(const tuning *t);

#endif
