/* The ratios for users' samplers. */
#include "bench/speed/ratio.h"

#include "bench/measure/precompile.h"
#include "bench/tune/compiling.h"

#include <math.h>
#include <stdlib.h>

#define SEARCH_S 0.15
#define SHORT_JOB_S 1e-3 /* the whole job is timed at the size that tuned counts in this time */
enum {
    GPU_DEFAULT_SIZES = 100, /* a job of some hundredths of a second */
    MANY_WAVES = 4,          /* more gain nothing, as streams get short */
    CORE_DRAWS = 400000,     /* a few milliseconds, so that some runs have the core to themselves */
    CORE_STREAMS = 32,       /* they fill the widest vectors, and are long beside the cost of seeding them */
};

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
        compile_list_add(list, t->device, &tuned);
        compile_list_add(list, t->device, &baseline);
        /* The CPU's two kernels replay each other, so it needs no more. */
        if (!t->device->info.gpu) continue;
        compile_list_add_with_replay(list, t->device, &tuned, meter_cpu(t->meter), false);
        compiling_list_variants(list, t->device, &tuned);
        compiling_list_variants(list, t->device, &baseline);
    }
}

static bool launch_in_many_waves(const speed_table *t, config *c, error *err) {
    launch_info launch;
    if (!t->device->prepare(t->device, c, &launch, err)) return false;
    c->job.grid = (uint64_t)launch.suggested_grid * MANY_WAVES;
    c->job.block = launch.suggested_block;
    return true;
}

/* Counting alone is often quickest in many waves, but those take so long to seed that a short search does not
 * reach them. Each side keeps its quicker pace. */
static bool try_many_waves(const speed_table *t, config baseline, config tuned, pace_pair *paces,
                           error *err) {
    if (!launch_in_many_waves(t, &baseline, err)) return false;
    if (!launch_in_many_waves(t, &tuned, err)) return false;
    pace_pair in_waves;
    if (!speed_time_in_turns(t, &baseline, &tuned, &in_waves, err)) return false;
    if (in_waves.baseline.count < paces->baseline.count) paces->baseline = in_waves.baseline;
    if (in_waves.tuned.count < paces->tuned.count) paces->tuned = in_waves.tuned;
    return true;
}

/* On a GPU, each side is at its best launch. */
static bool time_pair(const speed_table *t, model m, int pair, uint64_t points, objective_id objective,
                      pace_pair *paces, error *err) {
    config baseline = sampler_config(t, m, pair, points, baseline_kernel(t));
    config tuned = sampler_config(t, m, pair, points, KERNEL_TUNED);
    if (!t->device->info.gpu) return speed_time_least(t, &baseline, &tuned, paces, err);
    if (!speed_tune(t, &baseline, objective, SEARCH_S, err)) return false;
    if (!speed_tune(t, &tuned, objective, SEARCH_S, err)) return false;
    if (!speed_time_in_turns(t, &baseline, &tuned, paces, err)) return false;
    if (objective != OBJECTIVE_COUNT) return true;
    return try_many_waves(t, baseline, tuned, paces, err);
}

static uint64_t points_to_count(const speed_table *t, const sampler_facts *facts) {
    if (t->device->info.gpu) return facts->default_points * GPU_DEFAULT_SIZES;
    const double points = CORE_DRAWS / (facts->profiles[PRECISION_FLOAT].draws + 1);
    return divide_up((uint64_t)ceil(points), CORE_STREAMS) * CORE_STREAMS;
}

/* Of tuned over the baseline, for one sampler. The whole job's are measured only on a GPU. */
typedef struct {
    const user_sampler *sampler;
    speed_line counting, whole;
} sampler_ratios;

static bool time_sampler(speed_table *t, model m, sampler_ratios *ratios, error *err) {
    const sampler_facts *facts = &m.sampler->facts;
    const bool gpu = t->device->info.gpu;
    const size_t first = speed_add_counting_lines(
        t, facts->name, text_format("%s: %s", facts->name, gpu ? "counting" : "ratio"));
    const size_t whole_line = gpu ? speed_add_line(t, text_format("%s: whole job of 1 ms", facts->name)) : 0;
    ratios->sampler = m.sampler;
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
        pace_pair paces;
        if (!time_pair(t, m, pair, points_to_count(t, facts), OBJECTIVE_COUNT, &paces, err)) return false;
        speed_record_counting(t, first, pair, &paces);
        ratios->counting.of[pair] = paces.baseline.count / paces.tuned.count;
        if (!gpu) continue;
        const uint64_t short_job = (uint64_t)ceil(SHORT_JOB_S / paces.tuned.count);
        if (!time_pair(t, m, pair, short_job, OBJECTIVE_TOTAL, &paces, err)) return false;
        ratios->whole.of[pair] = paces.baseline.total / paces.tuned.total;
        t->lines[whole_line].of[pair] = ratios->whole.of[pair];
    }
    return true;
}

/* The geometric means over the samplers. */
static sampler_ratios mean_ratios(const sampler_ratios *each, size_t count) {
    sampler_ratios mean = {0};
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
        mean.counting.of[pair] = 1;
        mean.whole.of[pair] = 1;
        for (size_t i = 0; i < count; i++) {
            mean.counting.of[pair] *= pow(each[i].counting.of[pair], 1 / (double)count);
            mean.whole.of[pair] *= pow(each[i].whole.of[pair], 1 / (double)count);
        }
    }
    return mean;
}

static void add_mean_line(speed_table *t, const char *name, const speed_line *means) {
    const size_t line = speed_add_line(t, text_format("all samplers: %s", name));
    memcpy(t->lines[line].of, means->of, sizeof means->of);
}

static shown mean_in_precision(const speed_line *line, precision_id precision) {
    speed_line part = *line;
    for (int pair = 0; pair < PAIR_COUNT; pair++)
        if (pair_precision(pair) != precision) part.of[pair] = NAN;
    return show_figure(speed_geometric_mean(&part));
}

static void name_lowest_ratio(speed_table *t, const sampler_ratios *each, size_t count) {
    const sampler_ratios *lowest = each;
    int lowest_pair = 0;
    for (size_t i = 0; i < count; i++) {
        for (int pair = 0; pair < PAIR_COUNT; pair++) {
            if (each[i].counting.of[pair] >= lowest->counting.of[lowest_pair]) continue;
            lowest = &each[i];
            lowest_pair = pair;
        }
    }
    text_append(&t->conclusion, " The lowest ratio is %s, for %s with %s.",
                show_figure(lowest->counting.of[lowest_pair]).text, lowest->sampler->facts.name,
                pair_name(lowest_pair));
}

static void conclude(speed_table *t, const sampler_ratios *each, size_t count) {
    const bool gpu = t->device->info.gpu;
    const sampler_ratios mean = mean_ratios(each, count);
    if (count > 1) add_mean_line(t, gpu ? "counting" : "ratio", &mean.counting);
    if (count > 1 && gpu) add_mean_line(t, "whole job of 1 ms", &mean.whole);
    t->conclusion = text_format(
        "%s, tuned counts %s times as fast as %s in float, and %s times in double. These are geometric means "
        "over the generators and %s.",
        gpu ? "At the best launches" : "On one core", mean_in_precision(&mean.counting, PRECISION_FLOAT).text,
        kernel_names[baseline_kernel(t)], mean_in_precision(&mean.counting, PRECISION_DOUBLE).text,
        show_many(count, "sampler").text);
    name_lowest_ratio(t, each, count);
}

bool speed_of_samplers(speed_table *t, const user_sampler *const *samplers, size_t count, math_id math,
                       error *err) {
    t->in_millions = !t->device->info.gpu;
    compile_list code = {0};
    for (size_t i = 0; i < count; i++) list_code(t, (model){samplers[i], math}, &code);
    bool ok = compile_list_run(&code, err);
    sampler_ratios *each = allocate(count, sizeof *each);
    for (size_t i = 0; i < count && ok; i++) ok = time_sampler(t, (model){samplers[i], math}, &each[i], err);
    if (ok) conclude(t, each, count);
    free(each);
    return ok;
}
