/* How long a sweep will take, from what a point and a stream cost in a short trial of each kernel. */
#include "bench/sweep/sweep.h"

#include "bench/sweep/budget.h"

#include <math.h>
#include <stdlib.h>

enum {
    BUSY_STREAMS = 256, /* on each multiprocessor; with fewer, a card's rate falls in proportion */
    /* A trial fills the device for about a millisecond. */
    TRIAL_STREAMS_PER_MULTIPROCESSOR = 1024,
    TRIAL_STREAMS_PER_THREAD = 512,
    TRIAL_POINTS_PER_STREAM = 2048,
    SCALAR_TRIAL_POINTS_PER_STREAM = 512,
    TRIAL_DRAWS_PER_STREAM = 512, /* of a sampler */
};
/* At least this share of a trial is put down to its points, in case seeding was timed too long. */
#define LEAST_COUNTING_SHARE 0.25

typedef struct {
    const plan_item *item; /* the first that needed it */
    double point_s, stream_s;
} kernel_cost;

typedef struct {
    kernel_cost *at;
    size_t count;
} cost_list;

/* The second of two runs, since the first may be slow for waking threads. */
static bool time_job(backend *b, const config *c, double *seconds, error *err) {
    driver d;
    run_times times;
    if (!driver_start(&d, b, c, err)) return false;
    if (!timing_whole_job(&d, (pass){0}, 0, &times, err)) return false;
    if (!timing_whole_job(&d, (pass){0}, 0, &times, err)) return false;
    *seconds = times.total_s;
    return true;
}

static uint64_t trial_points_per_stream(const config *c) {
    if (c->job.sampler) return 1 + (uint64_t)ceil(TRIAL_DRAWS_PER_STREAM / (job_profile(&c->job)->draws + 1));
    return c->kernel == KERNEL_SCALAR ? SCALAR_TRIAL_POINTS_PER_STREAM : TRIAL_POINTS_PER_STREAM;
}

static bool try_kernel(backend *b, kernel_cost *cost, error *err) {
    const device_info *info = &b->info;
    const uint64_t streams = info->gpu ? (uint64_t)info->multiprocessors * TRIAL_STREAMS_PER_MULTIPROCESSOR
                                       : (uint64_t)info->threads * TRIAL_STREAMS_PER_THREAD;
    config trial = cost->item->config;
    trial.threads = 0;
    trial.ranks = 0;
    trial.job.block = DEFAULT_BLOCK;
    trial.job.grid = streams / DEFAULT_BLOCK;
    double seeding_s, whole_s;
    trial.job.points = streams;
    if (!time_job(b, &trial, &seeding_s, err)) return false;
    trial.job.points = streams * trial_points_per_stream(&trial);
    if (!time_job(b, &trial, &whole_s, err)) return false;
    cost->point_s = fmax(whole_s - seeding_s, LEAST_COUNTING_SHARE * whole_s) / (double)trial.job.points;
    cost->stream_s = seeding_s / (double)streams;
    return true;
}

static bool cost_the_same(const plan_item *a, const plan_item *b) {
    return a->device == b->device && config_same_kernel(&a->config, &b->config);
}

/* Returns NULL on failure. */
static const kernel_cost *cost_of(cost_list *known, backend *b, const plan_item *item, error *err) {
    for (size_t i = 0; i < known->count; i++)
        if (cost_the_same(known->at[i].item, item)) return &known->at[i];
    kernel_cost cost = {item};
    if (!try_kernel(b, &cost, err)) return NULL;
    known->at = grow(known->at, known->count, sizeof *known->at);
    known->at[known->count] = cost;
    known->count++;
    return &known->at[known->count - 1];
}

static double job_seconds(const device_info *info, const config *c, const kernel_cost *cost) {
    const double streams = (double)min_u64(job_streams(&c->job), c->job.points);
    const double busy_share =
        info->gpu ? streams / (BUSY_STREAMS * info->multiprocessors) : (double)c->threads / info->threads;
    const double counting_s = cost->point_s * (double)c->job.points / fmin(busy_share, 1);
    return (counting_s + cost->stream_s * streams) * info->ranks / c->ranks;
}

bool sweep_estimate_s(const sweep_request *request, double *seconds, error *err) {
    const plan *p = request->plan;
    cost_list known = {0};
    *seconds = 0;
    for (size_t i = 0; i < p->count; i++) {
        const plan_item *item = &p->items[i];
        backend *b = request->devices->at[item->device];
        if (resume_find(request->finished, &b->info, &item->config)) continue;
        const kernel_cost *cost = cost_of(&known, b, item, err);
        if (!cost) break;
        const effort e = budget_usual_effort(p->preset, &b->info, &item->config, false);
        *seconds += effort_cost_s(&b->info, &e, job_seconds(&b->info, &item->config, cost));
    }
    for (uint32_t d = 0; d < request->devices->count; d++)
        *seconds += budget_winners_s(p, request->devices, d);
    free(known.at);
    return !err->status;
}
