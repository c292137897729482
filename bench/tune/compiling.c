#include "bench/tune/compiling.h"

#include "bench/measure/timing.h"

#include <math.h>

/* The first leaves everything to pibench. 32 registers let a multiprocessor hold all the warps that it can.
 */
static const compile_choices variants[] = {{0, 0}, {1, 0}, {4, 0}, {8, 0}, {16, 0}, {0, 32}};

#define TRIAL_S 2e-3
#define LEAST_GAIN 0.01 /* a smaller one is within the noise of so short a trial */
enum { TRIAL_BLOCK = 256, TRIAL_BLOCKS_PER_MULTIPROCESSOR = 8, FEWEST_STREAM_SAMPLES = 16, TRIAL_RUNS = 2 };

static bool has_variants(const config *c) { return c->job.sampler && c->kernel == KERNEL_TUNED; }

void compiling_list_variants(compile_list *list, backend *card, const config *c) {
    config variant = *c;
    for (size_t i = 0; i < COUNT_OF(variants) && has_variants(c); i++) {
        variant.compile = variants[i];
        compile_list_add(list, card, &variant);
    }
}

static config short_job(const device_info *info, const config *c, double points_per_s) {
    config trial = *c;
    trial.job.block = TRIAL_BLOCK;
    trial.job.grid = (uint64_t)info->multiprocessors * TRIAL_BLOCKS_PER_MULTIPROCESSOR;
    const uint64_t streams = job_streams(&trial.job);
    const uint64_t stretches =
        (uint64_t)ceil(TRIAL_S * points_per_s / (double)(streams * FEWEST_STREAM_SAMPLES));
    trial.job.points = min_u64(streams * FEWEST_STREAM_SAMPLES * stretches, c->job.points);
    return trial;
}

static bool least_counting_time(backend *card, const config *trial, double points_per_s, double *least_s,
                                error *err) {
    driver d;
    if (!driver_start(&d, card, trial, err)) return false;
    d.points_per_s = points_per_s;
    *least_s = INFINITY;
    for (int run = 0; run < TRIAL_RUNS; run++) {
        run_times times;
        if (!timing_whole_job(&d, (pass){0}, 0, &times, err)) return false;
        *least_s = fmin(*least_s, times.count_s);
    }
    return true;
}

bool compiling_choose(backend *card, config *c, double points_per_s, error *err) {
    if (!has_variants(c)) return true;
    config trial = short_job(&card->info, c, points_per_s);
    double best_s = INFINITY;
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        trial.compile = variants[i];
        double seconds;
        if (!least_counting_time(card, &trial, points_per_s, &seconds, err)) return false;
        if (seconds >= (1 - LEAST_GAIN) * best_s) continue;
        best_s = seconds;
        c->compile = variants[i];
    }
    return true;
}
