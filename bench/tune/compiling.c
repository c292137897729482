#include "bench/tune/compiling.h"

#include "bench/measure/timing.h"
#include "bench/sampler/gpu_shape.h"
#include "bench/tune/candidates.h"

#include <math.h>

/* In each list, a later variant must be clearly quicker to replace an earlier. 64 registers let any block
 * launch, and 32 let a multiprocessor hold all the warps that it can. */
static const compile_choices fixed_draws_variants[] = {{8, 0}, {16, 0}, {1, 0}, {4, 64}, {8, 32}};
static const compile_choices few_draws_variants[] = {{8, 0}, {16, 0}, {32, 0}, {1, 0}, {4, 64}, {8, 32}};
static const compile_choices varying_draws_variants[] = {{1, 0}, {4, 0}, {1, 64}, {1, 32}};
static const compile_choices curand_variants[] = {{1, 0}, {4, 0}}; /* the two loops that a user would try */

/* Unrolling by 32 gains a few percent on a sample of so few draws. On one of many, it can take the compiler
 * 10 s. */
enum { FEW_DRAWS = 4 };

#define TRIAL_S 2e-3
#define LEAST_GAIN 0.005 /* a smaller one is within the noise of so short a trial */
enum { FEWEST_STREAM_SAMPLES = 16, TRIAL_RUNS = 2 };

typedef struct {
    const compile_choices *at;
    size_t count;
} variant_list;

static variant_list variants_of(const config *c) {
    if (!c->job.sampler) return (variant_list){0};
    const sampler_profile *profile = job_profile(&c->job);
    if (c->kernel == KERNEL_CURAND) {
        if (gpu_shape_is_long(profile)) return (variant_list){0};
        return (variant_list){curand_variants, COUNT_OF(curand_variants)};
    }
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

/* The winner must be able to launch the largest block that was asked for. 0 if none was. */
static uint64_t largest_block(const axis *blocks) {
    uint64_t largest = 0;
    for (size_t i = 0; i < blocks->count; i++)
        if (blocks->values[i].value <= MAX_GPU_BLOCK) largest = max_u64(largest, blocks->values[i].value);
    return largest;
}

/* Variants differ in registers, and so in the threads that the card holds. Each gets one whole wave, since a
 * launch that suits only some of them would decide the trial. */
static bool fill_card(backend *card, config *variant, uint64_t block_asked, error *err) {
    launch_info launch;
    if (!candidates_describe_block(card, variant, block_asked ? block_asked : 1, &launch, err)) return false;
    variant->job.block = block_asked ? block_asked : launch.suggested_block;
    variant->job.grid =
        block_asked ? launch.resident_blocks * card->info.multiprocessors : launch.suggested_grid;
    return true;
}

static void shorten_job(job *j, double points_per_s) {
    const uint64_t fewest_points = job_streams(j) * FEWEST_STREAM_SAMPLES;
    const uint64_t multiples = (uint64_t)ceil(TRIAL_S * points_per_s / (double)fewest_points);
    j->points = min_u64(fewest_points * multiples, j->points);
}

/* The least time in which the variant counted a sample, or INFINITY after an error. */
static double time_variant(backend *card, config variant, uint64_t block_asked, double points_per_s,
                           error *err) {
    if (!fill_card(card, &variant, block_asked, err)) return INFINITY;
    shorten_job(&variant.job, points_per_s);
    driver d;
    if (!driver_start(&d, card, &variant, err)) return INFINITY;
    d.points_per_s = points_per_s;
    double least_s = INFINITY;
    for (int run = 0; run < TRIAL_RUNS; run++) {
        run_times times;
        if (!timing_whole_job(&d, (pass){0}, 0, &times, err)) return INFINITY;
        least_s = fmin(least_s, times.count_s);
    }
    return least_s / (double)variant.job.points;
}

bool compiling_choose(backend *card, config *c, const axis *blocks, double points_per_s, error *err) {
    const variant_list variants = variants_of(c);
    config variant = *c;
    double best_s = INFINITY;
    for (size_t i = 0; i < variants.count; i++) {
        variant.compile = variants.at[i];
        error outcome = {0};
        const double sample_s = time_variant(card, variant, largest_block(blocks), points_per_s, &outcome);
        if (outcome.status != STATUS_UNFIT) error_take(err, &outcome);
        if (err->status) return false;
        if (sample_s >= (1 - LEAST_GAIN) * best_s) continue;
        best_s = sample_s;
        c->compile = variants.at[i];
    }
    return true;
}
