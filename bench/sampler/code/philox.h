#include "bench/sampler/code/philox_block.h"

/* Philox makes a block of four words at a time. The `left` that are unused wait in `words`, first to last. */
typedef struct {
    const sampler_args *args;
    uint64_t stream, next_block;
    philox_block words;
    uint32_t left;
} pibench_generator;

PIBENCH_INLINE uint32_t pibench_word(pibench_generator *g) {
    if (!g->left) {
        g->words = pibench_philox_block(g->args, g->stream, g->next_block);
        g->next_block++;
    }
    const uint32_t word = g->words.a;
    const philox_block rest = {g->words.b, g->words.c, g->words.d, 0};
    g->words = rest;
    g->left = (g->left - 1) % 4; /* with no branch, a compiler sees that four words bring it back */
    return word;
}

PIBENCH_INLINE void pibench_generator_load(pibench_generator *g, rng_state state, const sampler_args *args,
                                           uint64_t stream) {
    const uint64_t drawn = pibench_philox_drawn(state);
    const pibench_generator at_block = {args, stream, drawn / 4, {0, 0, 0, 0}, 0};
    *g = at_block;
    for (uint32_t used = drawn % 4; used; used--) pibench_word(g);
}

PIBENCH_INLINE rng_state pibench_generator_state(const pibench_generator *g) {
    return pibench_philox_state(4 * g->next_block - g->left);
}
