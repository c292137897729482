/* What pibench run measures: one job on each device, beside the CPU's baselines. */
#ifndef BENCH_RUN_RUN_H
#define BENCH_RUN_RUN_H

#include "bench/devices/list.h"
#include "bench/jobs/plan.h"
#include "bench/measure/meter.h"
#include "bench/measure/precompile.h"

typedef struct {
    const device_list *devices;
    const plan *plan;
    bool cpu_unasked; /* the devices are the defaults, a GPU and then the CPU */
    bool verify_every_stream;
} run_request;

/* What one member of a team did. */
typedef struct {
    const device_info *team, *info;
    uint32_t number; /* from 1 */
    double share, points_per_s;
} member_share;

/* Start it zeroed, and free it whatever the outcome. */
typedef struct {
    job job;
    row *rows;
    size_t row_count;
    member_share *members;
    size_t member_count;
    double scalar_rate; /* of one core, on a part of the job */
    double tuned_rate;  /* of the CPU, for the whole job; NAN if it was not measured */
    bool tuned_on_part; /* the job was too long for a CPU that nobody asked for */
    shown tuned_launch; /* if so */
} run_outcome;

/* Refuses a plan that is too long to read. */
bool run_check_plan(const plan *p, error *err);
/* Lists the code that the baselines need, beyond the plan's. */
void run_list_baselines(const run_request *request, meter *m, compile_list *list);

/* Whether no item before this one has its job. */
bool run_is_first_of_job(const plan *p, size_t index);
/* Measures every item that has the same job as this one. */
bool run_job(const run_request *request, meter *m, size_t index, run_outcome *outcome, error *err);
void run_outcome_free(run_outcome *outcome);

#endif
