#include "bench/tune/compiling.h"

#include "bench/measure/timing.h"

#include <math.h>

/* A later one must be clearly quicker to replace an earlier. 64 registers let any block launch, and 32 let a
 * multiprocessor hold all the warps that it can. */
static const compile_choices fixed_draws_variants[] = {{8, 0}, {16, 0}, {1, 0}, {4, 64}, {8, 32}};
/* Unrolling by 32 gains a few percent on a sample of few draws. A long one can take 10 s to compile so. */
static const compile_choices few_draws_variants[] = {{8, 0}, {16, 0}, {32, 0}, {1, 0}, {4, 64}, {8, 32}};
enum { FEW_DRAWS = 4 };
static const compile_choices varying_draws_variants[] = {{1, 0}, {4, 0}, {1, 64}, {1, 32}};
/* The baseline is the better of the two loops that a user would try. */
static const compile_choices curand_variants[] = {{4, 0}, {1, 0}};

#define TRIAL_S 2e-3
#define LEAST_GAIN 0.01 /* a smaller one is within the noise of so short a trial */
enum { TRIAL_BLOCK = 256, TRIAL_BLOCKS_PER_MULTIPROCESSOR = 8, FEWEST_STREAM_SAMPLES = 16, TRIAL_RUNS = 2 };

typedef struct {
    const compile_choices *at;
    size_t count;
} variant_list;

static variant_list variants_of(const config *c) {
    if (!c->job.sampler) return (variant_list){0};
    if (c->kernel == KERNEL_CURAND) return (variant_list){curand_variants, COUNT_OF(curand_variants)};
    const sampler_profile *profile = job_profile(&c->job);
    if (!profile->fixed_draws)
        return (variant_list){varying_draws_variants, COUNT_OF(varying_draws_variants)};
    if (profile->draws <= FEW_DRAWS) return (variant_list){few_draws_variants, COUNT_OF(few_draws_variants)};
    return (variant_list){fixed_draws_variants, COUNT_OF(fixed_draws_variants)};
}

void compiling_list_variants(compile_list *list, backend *card, const config *c) {
    const variant_list variants = variants_of(c);
    config variant = *c;
    for (size_t i = 0; i < variants.count; i++) {
        variant.compile = variants.at[i];
        compile_list_add(list, card, &variant);
    }
}

/* The winner must be able to launch the largest block that was asked for. */
static uint64_t trial_block(const axis *blocks) {
    uint64_t largest = TRIAL_BLOCK;
    for (size_t i = 0; i < blocks->count; i++)
        if (blocks->values[i].value <= MAX_GPU_BLOCK) largest = max_u64(largest, blocks->values[i].value);
    return largest;
}

static config short_job(const device_info *info, const config *c, uint64_t block, double points_per_s) {
    config trial = *c;
    trial.job.block = block;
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

bool compiling_choose(backend *card, config *c, const axis *blocks, double points_per_s, error *err) {
    const variant_list variants = variants_of(c);
    config trial = short_job(&card->info, c, trial_block(blocks), points_per_s);
    double best_s = INFINITY;
    for (size_t i = 0; i < variants.count; i++) {
        trial.compile = variants.at[i];
        double seconds = INFINITY;
        error outcome = {0};
        least_counting_time(card, &trial, points_per_s, &seconds, &outcome);
        if (outcome.status != STATUS_UNFIT) error_take(err, &outcome);
        if (err->status) return false;
        if (seconds >= (1 - LEAST_GAIN) * best_s) continue;
        best_s = seconds;
        c->compile = variants.at[i];
    }
    return true;
}
