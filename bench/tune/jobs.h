/* Tunes each job of a plan in turn. */
#ifndef BENCH_TUNE_JOBS_H
#define BENCH_TUNE_JOBS_H

#include "bench/devices/list.h"
#include "bench/jobs/plan.h"
#include "bench/measure/precompile.h"
#include "bench/results/writer.h"
#include "bench/tune/tuner.h"

typedef struct {
    const device_list *devices;
    const plan *plan;
    tune_request pattern; /* for every job, less its configuration and its times */
    double deadline_s;    /* for all jobs together, or NAN for the usual time each */
    /* Is told of each job as it is done. */
    void (*announce)(void *data, const tuning *t);
    void *data;
} tune_jobs_request;

/* Start it zeroed, and free it whatever the outcome. */
typedef struct {
    tuning *at;
    size_t count;
} tuning_list;

/* Lists the code that tuning will try, beyond the plan's. */
void tune_list_variants(const tune_jobs_request *request, compile_list *list);
/* After Ctrl-C it fails, but keeps the best so far. */
bool tune_jobs(const tune_jobs_request *request, meter *m, writer *out, console *notices, tuning_list *done,
               error *err);
void tuning_list_free(tuning_list *list);

#endif
