#include "bench/speed/ratio.h"

#include "bench/measure/timing.h"
#include "bench/tune/tuner.h"
#include "core/clock.h"

#include <math.h>
#include <stdlib.h>

/* A GPU is steady. A CPU's speed moves with its neighbours' load, so its two sides change places often. */
enum { GPU_TURNS = 1, CPU_TURNS = 7, LEAST_OF_TURNS = 15 };
static const effort gpu_effort = {.cap_s = 0.04, .once_s = 0.2}, cpu_effort = {.cap_s = 0.04, .once_s = 0.1};

static bool take_turn(const speed_table *t, const config *c, timings *per_point, error *err) {
    row made;
    if (!meter_measure(t->meter, t->device, c, t->device->info.gpu ? &gpu_effort : &cpu_effort, &made, err))
        return false;
    const double points = (double)made.points;
    timings_add(per_point, &(run_times){made.setup.median / points, made.time.median / points,
                                        made.total.median / points});
    return true;
}

static pace median_pace(const timings *t) {
    return (pace){samples_interval(&t->setup).median, samples_interval(&t->count).median,
                  samples_interval(&t->total).median};
}

bool speed_time_in_turns(const speed_table *t, const config *baseline, const config *tuned, pace_pair *paces,
                         error *err) {
    timings of_baseline = {0}, of_tuned = {0};
    const int turns = t->device->info.gpu ? GPU_TURNS : CPU_TURNS;
    for (int turn = 0; turn < turns; turn++) {
        if (!take_turn(t, baseline, &of_baseline, err)) return false;
        if (!take_turn(t, tuned, &of_tuned, err)) return false;
    }
    *paces = (pace_pair){median_pace(&of_baseline), median_pace(&of_tuned)};
    return true;
}

static bool start_verified(const speed_table *t, const config *c, driver *d, error *err) {
    if (!driver_start(d, t->device, c, err)) return false;
    return meter_verify(t->meter, d, false, err);
}

/* The other side has had the device since, so it is prepared again. */
static bool keep_least_pace(driver *d, pace *least, error *err) {
    run_times times;
    if (!d->backend->prepare(d->backend, &d->config, &d->launch, err)) return false;
    if (!timing_whole_job(d, (pass){0}, 0, &times, err)) return false;
    least->count = fmin(least->count, times.count_s / (double)d->config.job.points);
    least->total = fmin(least->total, times.total_s / (double)d->config.job.points);
    return true;
}

bool speed_time_least(const speed_table *t, const config *baseline, const config *tuned, pace_pair *paces,
                      error *err) {
    driver of_baseline, of_tuned;
    if (!start_verified(t, baseline, &of_baseline, err)) return false;
    if (!start_verified(t, tuned, &of_tuned, err)) return false;
    *paces = (pace_pair){{0, INFINITY, INFINITY}, {0, INFINITY, INFINITY}};
    for (int turn = 0; turn < LEAST_OF_TURNS; turn++) {
        if (!keep_least_pace(&of_baseline, &paces->baseline, err)) return false;
        if (!keep_least_pace(&of_tuned, &paces->tuned, err)) return false;
    }
    return true;
}

bool speed_tune(const speed_table *t, config *c, objective_id objective, double budget_s, error *err) {
    /* The winner is about to be measured in any case, so its whole job is given no time. */
    const tune_request request = {*c, .objective = objective, .budget_s = budget_s,
                                  .whole_job_deadline_s = clock_now_s()};
    tuning result;
    if (tuner_run(t->meter, t->device, &request, &result, err)) *c = result.config;
    tuning_free(&result);
    return !err->status;
}

size_t speed_add_line(speed_table *t, char *name) {
    if (console_wants_progress(t->notices))
        console_progress(t->notices, "%s: measuring %s", t->device->info.id, name);
    t->lines = grow(t->lines, t->count, sizeof *t->lines);
    speed_line *line = &t->lines[t->count];
    line->name = name;
    for (int pair = 0; pair < PAIR_COUNT; pair++) line->of[pair] = NAN;
    return t->count++;
}

size_t speed_add_counting_lines(speed_table *t, const char *subject, char *ratio_name) {
    const char *unit = t->in_millions ? "M/s" : "G/s";
    const char *colon = *subject ? ": " : "";
    const size_t first = speed_add_line(
        t, text_format("%s%s%s, %s", subject, colon, t->device->info.gpu ? "curand" : "scalar", unit));
    speed_add_line(t, text_format("%s%stuned, %s", subject, colon, unit));
    speed_add_line(t, ratio_name);
    return first;
}

void speed_record_counting(speed_table *t, size_t first_line, int pair, const pace_pair *paces) {
    speed_line *lines = &t->lines[first_line];
    const double unit = t->in_millions ? 1e6 : 1e9;
    lines[0].of[pair] = 1 / paces->baseline.count / unit;
    lines[1].of[pair] = 1 / paces->tuned.count / unit;
    lines[2].of[pair] = paces->baseline.count / paces->tuned.count;
}

double speed_geometric_mean(const speed_line *line) {
    double logs = 0, count = 0;
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
        if (isnan(line->of[pair])) continue;
        logs += log(line->of[pair]);
        count++;
    }
    return exp(logs / count);
}

void speed_table_free(speed_table *t) {
    for (size_t i = 0; i < t->count; i++) free(t->lines[i].name);
    free(t->lines);
    free(t->conclusion);
}
