#include "bench/sampler/gpu_shape.h"

#include "bench/sampler/outline.h"

enum {
    PHILOX_BLOCK_WORDS = 4,
    LARGEST_GROUP = 8,
    DRAWS_IN_TURN = 16, /* beside so many, the loop's own instructions and moves are a few percent */
    USUAL_UNROLL = 4,   /* what a user writes over a short loop */
    MOST_DRAWS_TO_UNROLL =
        16, /* in a longer sample, unrolling the loop round it only makes the code larger */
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

static uint32_t tuned_group(const config *c) {
    const sampler_profile *profile = job_profile(&c->job);
    if (!profile->fixed_draws) return 1;
    const uint32_t draws_wanted = c->compile.unroll ? c->compile.unroll : DRAWS_IN_TURN;
    uint32_t group = 1;
    while (!group_is_aligned(&c->job, group)) group *= 2;
    while (group < LARGEST_GROUP && group * profile->draws < draws_wanted) group *= 2;
    return group;
}

gpu_shape gpu_shape_of(const config *c) {
    const user_sampler *s = c->job.sampler;
    const sampler_profile *profile = job_profile(&c->job);
    const bool short_and_fixed = profile->fixed_draws && profile->draws <= MOST_DRAWS_TO_UNROLL;
    if (c->kernel == KERNEL_CURAND) return (gpu_shape){.group = short_and_fixed ? USUAL_UNROLL : 1};

    gpu_shape shape = {.group = 1, .fp64 = c->job.rng == RNG_MRG32K3A && c->path == PATH_FP64};
    shape.steps_apart = s->facts.in_steps && !profile->fixed_draws;
    shape.aligned = profile->fixed_draws;
    shape.ring = c->job.rng == RNG_PHILOX && !profile->fixed_draws;
    if (shape.ring) shape.thread_shared_bytes = 32;
    shape.group = tuned_group(c);
    /* A sampler that has pragmas of its own knows better. */
    if (!outline_uses_word(s->text, "pragma")) shape.loop_unroll = c->compile.unroll ? c->compile.unroll : (profile->fixed_draws ? 4 : 0);
    return shape;
}
