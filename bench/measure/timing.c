#include "bench/measure/timing.h"

#include "core/clock.h"

#include <math.h>

enum {
    FEWEST_COUNT_SAMPLES = 6, /* from which an interval needs no assumed distribution */
    FEWEST_TOTAL_SAMPLES = 3, /* fewer, since each pays for seeding */
    MOST_SAMPLES = 25,
};
/* The spreads that are tight enough: about what separate runs differ by in any case. */
#define STEADY_GPU_COUNT 0.003
#define STEADY_CPU_COUNT 0.01
#define STEADY_TOTAL 0.01
#define EVENTS_MATTER_S 0.02 /* in a longer job, the gate and the events are lost in the spread */

void timings_add(timings *t, const run_times *times) {
    if (times->count_s) samples_add(&t->count, times->count_s);
    if (times->setup_s) samples_add(&t->setup, times->setup_s);
    if (times->total_s) samples_add(&t->total, times->total_s);
}

bool timing_whole_job(driver *d, pass how, double events_matter_s, run_times *times, error *err) {
    piece_result result;
    how.fresh = true;
    if (!driver_checked_pass(d, &how, &result, err)) return false;
    *times = (run_times){result.setup_s, result.count_s, result.wall_s, result.threads};
    if (!d->backend->info.events || result.wall_s >= events_matter_s) return true;
    how.wall_only = true;
    if (!driver_checked_pass(d, &how, &result, err)) return false;
    times->total_s = result.wall_s;
    return true;
}

/* From the states that the card still holds. */
static bool time_counting_alone(driver *d, run_times *times, error *err) {
    piece_result result;
    if (!driver_checked_pass(d, &(pass){0}, &result, err)) return false;
    *times = (run_times){.setup_s = result.setup_s, .count_s = result.count_s};
    return true;
}

/* A card is timed on the whole job until that time is steady, and then on counting alone, which saves seeding
 * it again. Any other device has only the one clock, so its whole job is its counting. */
bool timing_sample(driver *d, double cap_s, timings *t, error *err) {
    const device_info *info = &d->backend->info;
    const double steady_count = info->gpu ? STEADY_GPU_COUNT : STEADY_CPU_COUNT;
    const stopping_rule count_rule = {FEWEST_COUNT_SAMPLES, MOST_SAMPLES, steady_count, cap_s};
    const stopping_rule total_rule = {FEWEST_TOTAL_SAMPLES, MOST_SAMPLES, STEADY_TOTAL, cap_s};
    const double start_s = clock_now_s();
    for (;;) {
        const double elapsed_s = clock_now_s() - start_s;
        const bool total_is_steady = !info->events || stopping_rule_met(&total_rule, &t->total, elapsed_s);
        if (total_is_steady && stopping_rule_met(&count_rule, &t->count, elapsed_s)) return true;
        run_times times;
        if (info->events && total_is_steady) {
            if (!time_counting_alone(d, &times, err)) return false;
        } else {
            if (!timing_whole_job(d, (pass){0}, EVENTS_MATTER_S, &times, err)) return false;
        }
        timings_add(t, &times);
    }
}

double timing_sample_cost_s(const device_info *info, double cap_s, double job_s) {
    const int passes = FEWEST_COUNT_SAMPLES + (info->events ? FEWEST_TOTAL_SAMPLES : 0);
    return fmax(job_s, fmin(cap_s, passes * job_s));
}

bool timing_keep_busy(driver *d, double seconds, error *err) {
    const double end_s = clock_now_s() + seconds;
    piece_result unused;
    while (clock_now_s() < end_s)
        if (!driver_checked_pass(d, &(pass){0}, &unused, err)) return false;
    return true;
}
