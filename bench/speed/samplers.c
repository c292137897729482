/* The ratios for users' samplers. */
#include "bench/speed/ratio.h"

#include "bench/measure/precompile.h"
#include "bench/tune/compiling.h"

#include <math.h>
#include <stdlib.h>

#define SEARCH_S 0.15
#define SHORT_JOB_S 1e-3 /* the whole job is timed at the size that tuned counts in this time */
/* Jobs of some hundredths of a second: on a GPU in default sizes, and on one core as a part of one. */
enum { GPU_DEFAULT_SIZES = 100, CORE_PARTS_IN_DEFAULT = 20, CORE_STREAMS = 256 };

typedef struct {
    const user_sampler *sampler;
    math_id math;
} model;

static config sampler_config(const speed_table *t, model m, int pair, uint64_t points, kernel_id kernel) {
    config c = {job_default(pair, t->seed, points), kernel};
    c.job.sampler = m.sampler;
    c.job.math = m.math;
    if (t->device->info.gpu) return c;
    c.job.grid = 1;
    c.job.block = CORE_STREAMS;
    c.threads = 1;
    return c;
}

static kernel_id baseline_kernel(const speed_table *t) {
    return t->device->info.gpu ? KERNEL_CURAND : KERNEL_SCALAR;
}

static void list_code(const speed_table *t, model m, compile_list *list) {
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
        const config baseline = sampler_config(t, m, pair, 1, baseline_kernel(t));
        const config tuned = sampler_config(t, m, pair, 1, KERNEL_TUNED);
        compile_list_add_with_replay(list, t->device, &baseline, meter_cpu(t->meter), false);
        compile_list_add_with_replay(list, t->device, &tuned, meter_cpu(t->meter), false);
        if (t->device->info.gpu) compiling_list_variants(list, t->device, &tuned);
    }
}

/* On a GPU, each side is at its best launch. */
static bool time_pair(const speed_table *t, model m, int pair, uint64_t points, objective_id objective,
                      pace_pair *paces, error *err) {
    config baseline = sampler_config(t, m, pair, points, baseline_kernel(t));
    config tuned = sampler_config(t, m, pair, points, KERNEL_TUNED);
    if (t->device->info.gpu) {
        if (!speed_tune(t, &baseline, objective, SEARCH_S, err)) return false;
        if (!speed_tune(t, &tuned, objective, SEARCH_S, err)) return false;
    }
    return speed_time_in_turns(t, &baseline, &tuned, paces, err);
}

static bool time_sampler(speed_table *t, model m, speed_line *counting, speed_line *whole, error *err) {
    const sampler_facts *facts = &m.sampler->facts;
    const bool gpu = t->device->info.gpu;
    const uint64_t points = gpu ? facts->default_points * GPU_DEFAULT_SIZES
                                : divide_up(facts->default_points, CORE_PARTS_IN_DEFAULT);
    const size_t first = speed_add_counting_lines(
        t, facts->name, text_format("%s: %s", facts->name, gpu ? "counting" : "one core"));
    const size_t whole_line = gpu ? speed_add_line(t, text_format("%s: whole job of 1 ms", facts->name)) : 0;
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
        pace_pair paces;
        if (!time_pair(t, m, pair, points, OBJECTIVE_COUNT, &paces, err)) return false;
        speed_record_counting(t, first, pair, &paces);
        counting->of[pair] += log(paces.baseline.count / paces.tuned.count);
        if (!gpu) continue;
        const uint64_t short_job = (uint64_t)ceil(SHORT_JOB_S / paces.tuned.count);
        if (!time_pair(t, m, pair, short_job, OBJECTIVE_TOTAL, &paces, err)) return false;
        t->lines[whole_line].of[pair] = paces.baseline.total / paces.tuned.total;
        whole->of[pair] += log(paces.baseline.total / paces.tuned.total);
    }
    return true;
}

static void add_mean_line(speed_table *t, const char *name, const speed_line *logs, size_t samplers) {
    const size_t line = speed_add_line(t, text_format("all samplers: %s", name));
    for (int pair = 0; pair < PAIR_COUNT; pair++)
        t->lines[line].of[pair] = exp(logs->of[pair] / (double)samplers);
}

bool speed_of_samplers(speed_table *t, const user_sampler *const *samplers, size_t count, math_id math,
                       error *err) {
    t->in_millions = !t->device->info.gpu;
    compile_list code = {0};
    for (size_t i = 0; i < count; i++) list_code(t, (model){samplers[i], math}, &code);
    if (!compile_list_run(&code, err)) return false;
    speed_line counting_logs = {0}, whole_logs = {0};
    for (size_t i = 0; i < count; i++)
        if (!time_sampler(t, (model){samplers[i], math}, &counting_logs, &whole_logs, err)) return false;
    if (count < 2) return true;
    add_mean_line(t, t->device->info.gpu ? "counting" : "one core", &counting_logs, count);
    if (t->device->info.gpu) add_mean_line(t, "whole job of 1 ms", &whole_logs, count);
    return true;
}
