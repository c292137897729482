#include "bench/measure/measure.h"

#include "bench/measure/energy.h"

#include "core/clock.h"
#include "cpu/host.h"

#include <math.h>

#define WARM_UP_S 0.2

#define TINY_JOB_S 1e-3

enum { TINY_WARM_UPS = 5, COUNT_SAMPLES = 6, TOTAL_SAMPLES = 3, MOST_SAMPLES = 25 };

effort effort_default(const device_info *info) {
    return (effort){.cap_s = info->gpu ? 0.25 : 0.5, .once_s = 1.5};
}

double measure_cost_s(const device_info *info, const effort *e, double job_s) {
    const int passes = COUNT_SAMPLES + (info->events ? TOTAL_SAMPLES : 0);
    return job_s > e->once_s ? job_s : job_s + fmax(job_s, fmin(e->cap_s, passes * job_s));
}

bool measure_keep_busy(driver *run, double seconds, uint64_t hits, error *err) {
    const double end_s = clock_now_s() + seconds;
    for (piece_result result; clock_now_s() < end_s; hits = result.hits)
        if (!driver_pass(run, &(pass){0}, &result, err) ||
            (hits != UNKNOWN && !audit_repeat(result.hits, hits, err)))
            return false;
    return true;
}

/* A first pass may be slow for waking threads, so a short job is judged by its second. */
static bool warm_up(device *d, driver *run, const piece_result *first, error *err) {
    const double start_s = clock_now_s();
    if (start_s - first->wall_s < d->warm_until_s || first->wall_s > WARM_UP_S) return true;
    piece_result second;
    if (!driver_pass(run, &(pass){0}, &second, err) || !audit_repeat(second.hits, first->hits, err))
        return false;
    const bool tiny = fmin(first->wall_s, second.wall_s) < TINY_JOB_S;
    const double left_s = tiny ? TINY_WARM_UPS * second.wall_s : WARM_UP_S - first->wall_s - second.wall_s;
    return measure_keep_busy(run, left_s, first->hits, err);
}

void timings_record(const timings *t, row *w) {
    w->time = samples_interval(&t->count);
    w->setup = samples_interval(&t->setup);
    w->total = samples_interval(&t->total);
    w->samples = t->count.count;
}

void timings_add(timings *t, const piece_result *result, bool total) {
    if (result->count_s) samples_add(&t->count, result->count_s);
    if (result->setup_s) samples_add(&t->setup, result->setup_s);
    if (total) samples_add(&t->total, result->wall_s);
}

/* Once the whole job's time is known well enough, the repeats share one seeding. */
static bool take_samples(driver *run, const effort *e, const piece_result *first, timings *t, error *err) {
    const device_info *info = &run->backend->info;
    const stopping_rule count_rule = {COUNT_SAMPLES, MOST_SAMPLES, info->gpu ? 0.003 : 0.01, e->cap_s};
    const stopping_rule total_rule = {TOTAL_SAMPLES, MOST_SAMPLES, 0.01, e->cap_s};
    const bool apart = info->events && first->wall_s < EVENTS_MATTER_S;
    const double start_s = clock_now_s();
    for (;;) {
        const double elapsed_s = clock_now_s() - start_s;
        const bool total = !info->events || !stopping_rule_met(&total_rule, &t->total, elapsed_s);
        if (!(total && info->events) && stopping_rule_met(&count_rule, &t->count, elapsed_s)) return true;
        for (int wall_only = 0; wall_only <= (total && apart); wall_only++) {
            piece_result result;
            if (!driver_pass(run, &(pass){.fresh = total, .wall_only = wall_only}, &result, err) ||
                !audit_repeat(result.hits, first->hits, err))
                return false;
            timings_add(t, &result, total && wall_only == apart);
        }
    }
}

static bool measure_job(rig *r, device *d, driver *run, const effort *e, row *w, error *err) {
    const pass verifying = {
        .fresh = true, .auditor = &r->auditor, .console = &r->console, .deadline_s = e->deadline_s};
    const bool was_warm = clock_now_s() < d->warm_until_s;
    piece_result first;
    if (!driver_pass(run, &verifying, &first, err)) return false;
    w->hits = first.hits;
    if (!audit_estimate(&run->config.job, first.hits, err)) return false;
    if (first.threads) w->threads = first.threads;

    timings t = {0};
    const double start_s = clock_now_s(), switches = host_preemptions();
    if (first.wall_s > e->once_s)
        timings_add(&t, &first, true);
    else if (!warm_up(d, run, &first, err) || !take_samples(run, e, &first, &t, err))
        return false;

    /* Threads that take turns on a core with others are put off it every few milliseconds. */
    if (first.threads)
        d->shared = host_preemptions() - switches > first.threads * (4 + 50 * (clock_now_s() - start_s));
    timings_record(&t, w);
    if (was_warm || w->total.median >= TINY_JOB_S) d->warm_until_s = clock_now_s() + STAYS_WARM_S;

    if (e->energy && !energy_measure(run, d->telemetry, first.hits, &w->power_w, err)) return false;
    w->energy_j = w->power_w * w->time.median;
    record_conditions(r, d, w);
    if (e->energy) d->warm_until_s = clock_now_s() + STAYS_WARM_S;
    return true;
}

bool measure_part(backend *b, const config *c, uint64_t points, double *points_per_s, error *err) {
    config part = *c;
    part.job.points = min_u64(points, c->job.points);
    const double share = (double)part.job.points / (double)c->job.points;
    part.job.grid = (uint64_t)ceil(share * (double)job_streams(&c->job));
    part.job.block = 1;
    driver run;
    samples seconds = {0};
    if (!driver_start(&run, b, &part, err)) return false;
    for (piece_result result; seconds.count < TOTAL_SAMPLES; samples_add(&seconds, result.wall_s))
        if (!driver_pass(&run, &(pass){.fresh = true}, &result, err) ||
            !audit_estimate(&part.job, result.hits, err))
            return false;
    *points_per_s = (double)part.job.points / samples_interval(&seconds).median;
    return true;
}

bool measure(rig *r, device *d, const config *c, const effort *e, row *w, error *err) {
    driver run;
    *w = record_start(r, &d->backend->info, c);
    bool ok = driver_start(&run, d->backend, c, err);
    record_launch(w, &run.launch);
    if (ok) ok = measure_job(r, d, &run, e, w, err);
    if (ok)
        row_derive(w);
    else
        record_failure(r, w, err);
    return ok;
}
