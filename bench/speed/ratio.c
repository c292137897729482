#include "bench/speed/ratio.h"

#include "bench/measure/timing.h"
#include "bench/tune/tuner.h"
#include "core/clock.h"

#include <math.h>
#include <stdlib.h>

/* A CPU's speed moves with its neighbours' load, so its two sides change places often. A GPU is steady. */
enum { MEDIAN_OF_TURNS = 7, LEAST_OF_TURNS = 15 };
static const effort gpu_effort = {.cap_s = 0.04, .once_s = 0.2};

static bool time_on_gpu(const speed_table *t, const config *c, pace *per_point, error *err) {
    row made;
    if (!meter_measure(t->meter, t->device, c, &gpu_effort, &made, err)) return false;
    const double points = (double)made.points;
    *per_point = (pace){made.setup.median / points, made.time.median / points, made.total.median / points};
    return true;
}

/* One side of a ratio on the CPU. */
typedef struct {
    driver driver;
    timings per_point;
} side;

static bool start_verified(const speed_table *t, const config *c, side *s, error *err) {
    *s = (side){0};
    if (!driver_start(&s->driver, t->device, c, err)) return false;
    return meter_verify(t->meter, &s->driver, false, err);
}

/* The other side has had the device since, so it is prepared again. */
static bool take_turn(side *s, error *err) {
    driver *d = &s->driver;
    run_times times;
    if (!d->backend->prepare(d->backend, &d->config, &d->launch, err)) return false;
    if (!timing_whole_job(d, (pass){0}, 0, &times, err)) return false;
    const double points = (double)d->config.job.points;
    timings_add(&s->per_point, &(run_times){0, times.count_s / points, times.total_s / points});
    return true;
}

static double median_of(const samples *times) { return samples_interval(times).median; }

static double least_of(const samples *times) {
    double least = INFINITY;
    for (size_t i = 0; i < times->count; i++) least = fmin(least, times->at[i]);
    return least;
}

static bool time_on_cpu(const speed_table *t, const config *baseline, const config *tuned, int turns,
                        double (*sum_up)(const samples *), pace_pair *paces, error *err) {
    side of_baseline, of_tuned;
    if (!start_verified(t, baseline, &of_baseline, err)) return false;
    if (!start_verified(t, tuned, &of_tuned, err)) return false;
    for (int turn = 0; turn < turns; turn++) {
        if (!take_turn(&of_baseline, err)) return false;
        if (!take_turn(&of_tuned, err)) return false;
    }
    paces->baseline = (pace){0, sum_up(&of_baseline.per_point.count), sum_up(&of_baseline.per_point.total)};
    paces->tuned = (pace){0, sum_up(&of_tuned.per_point.count), sum_up(&of_tuned.per_point.total)};
    return true;
}

bool speed_time_in_turns(const speed_table *t, const config *baseline, const config *tuned, pace_pair *paces,
                         error *err) {
    if (!t->device->info.gpu) return time_on_cpu(t, baseline, tuned, MEDIAN_OF_TURNS, median_of, paces, err);
    if (!time_on_gpu(t, baseline, &paces->baseline, err)) return false;
    return time_on_gpu(t, tuned, &paces->tuned, err);
}

bool speed_time_least(const speed_table *t, const config *baseline, const config *tuned, pace_pair *paces,
                      error *err) {
    return time_on_cpu(t, baseline, tuned, LEAST_OF_TURNS, least_of, paces, err);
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
