#include "bench/sampler/gpu_shape.h"

#include "bench/sampler/outline.h"

enum {
    PHILOX_BLOCK_WORDS = 4,
    DRAWS_IN_GROUP_FOR_EACH_UNROLL = 4, /* so 32 by default, past which a lean sampler gains little */
    /* Beside so many turns, the loop's own instructions are a few percent. Any multiple of 4 leaves no spare
     * normal and no unused word. */
    FIXED_DRAWS_UNROLL = 8,
    CURAND_GROUP = 4, /* the unrolling that a user writes over a short loop */
    MOST_DRAWS_IN_SHORT_SAMPLE = 16,
    TIGHT_REGISTER_CAP = 32, /* below any cap that a block size forces, so that no block changes the loop */
};

static uint32_t words_in_draw(const job *j) {
    return j->precision == PRECISION_DOUBLE && j->rng != RNG_MRG32K3A ? 2 : 1;
}

static bool group_is_aligned(const job *j, uint32_t group) {
    const sampler_profile *profile = job_profile(j);
    const uint32_t words = (profile->uniforms + profile->normals) * words_in_draw(j) + profile->bits;
    if (group * profile->normals % 2) return false;
    return j->rng != RNG_PHILOX || group * words % PHILOX_BLOCK_WORDS == 0;
}

static uint32_t aligned_group(const job *j, uint32_t unroll) {
    const uint32_t draws_wanted = DRAWS_IN_GROUP_FOR_EACH_UNROLL * unroll;
    uint32_t group = 1;
    while (!group_is_aligned(j, group)) group *= 2;
    while (group < unroll && group * job_profile(j)->draws < draws_wanted) group *= 2;
    return group;
}

bool gpu_shape_is_long(const sampler_profile *profile) {
    return profile->fixed_draws && profile->draws > MOST_DRAWS_IN_SHORT_SAMPLE;
}

uint32_t gpu_shape_unroll(const config *c) {
    if (c->compile.unroll) return c->compile.unroll;
    const sampler_profile *profile = job_profile(&c->job);
    if (!profile->fixed_draws) return 1;
    if (c->kernel == KERNEL_TUNED) return FIXED_DRAWS_UNROLL;
    return gpu_shape_is_long(profile) ? 1 : CURAND_GROUP;
}

static gpu_generator tuned_generator(const config *c) {
    const bool fixed_draws = job_profile(&c->job)->fixed_draws;
    if (c->job.rng == RNG_XORWOW) return fixed_draws ? GPU_XORWOW : GPU_XORWOW_STAGED;
    if (c->job.rng == RNG_PHILOX) return fixed_draws ? GPU_PHILOX_QUEUE : GPU_PHILOX_RING;
    return c->path == PATH_FP64 ? GPU_MRG32K3A_FP64 : GPU_MRG32K3A;
}

static bool tuned_draws_extra_apart(const config *c, uint32_t group) {
    if (!job_profile(&c->job)->fixed_draws) return true;
    /* Outside its aligned group, a long sample takes several times as long. */
    if (group == 1) return false;
    /* With registers to spare, it makes a float sampler up to 20% slower on a launch of few warps. */
    const bool tight_cap = c->compile.register_cap && c->compile.register_cap <= TIGHT_REGISTER_CAP;
    return tight_cap || c->job.precision == PRECISION_DOUBLE;
}

gpu_shape gpu_shape_of(const config *c) {
    const job *j = &c->job;
    const sampler_profile *profile = job_profile(j);
    const uint32_t unroll = gpu_shape_unroll(c);
    if (c->kernel == KERNEL_CURAND) return (gpu_shape){GPU_CURAND, .group = unroll, .extra_apart = true};

    gpu_shape shape = {tuned_generator(c), .group = profile->fixed_draws ? aligned_group(j, unroll) : 1};
    shape.aligned = profile->fixed_draws;
    shape.extra_apart = tuned_draws_extra_apart(c, shape.group);
    shape.steps_apart = j->sampler->facts.in_steps && !profile->fixed_draws;
    /* A sampler that has pragmas of its own knows better. */
    const bool has_pragmas =
        outline_uses_word(j->sampler->text, "pragma") || outline_uses_word(j->sampler->text, "_Pragma");
    if (unroll > 1 && !has_pragmas) shape.loop_unroll = unroll;
    return shape;
}
