#include "bench/sampler/code/philox_block.h"

/* Philox for threads that draw in step. Unused words wait in registers, first to last. Where the compiler
 * knows how many there are, as in an aligned group, moving them costs nothing. */
enum { PIBENCH_QUEUE_WORDS = 7 }; /* a block, behind the three words that may be left of the last */

struct pibench_generator {
    const sampler_args *args;
    uint64_t stream;
    /* The next block is base x 2^32 + blocks_past_base. While the latter is known to be small, the block's
     * high word is constant, and the compiler takes a multiply out of the loop. */
    uint32_t base;
    uint64_t blocks_past_base;
    uint32_t words[PIBENCH_QUEUE_WORDS];
    uint32_t left;
};

constexpr uint32_t PIBENCH_MOST_BLOCKS_WHEN_ALIGNED = 0x7fffffff; /* one thread takes minutes to pass it */

PIBENCH_INLINE bool pibench_generator_is_aligned(const pibench_generator *g) {
    return !g->left && g->blocks_past_base <= PIBENCH_MOST_BLOCKS_WHEN_ALIGNED;
}

/* Changes nothing in an aligned generator, but shows the compiler that it is one. */
PIBENCH_INLINE void pibench_generator_note_aligned(pibench_generator *g) {
    g->left = 0;
    g->blocks_past_base &= PIBENCH_MOST_BLOCKS_WHEN_ALIGNED;
}

PIBENCH_INLINE uint64_t pibench_next_block(const pibench_generator *g) {
    const uint32_t high = g->base + (uint32_t)(g->blocks_past_base >> 32);
    return (uint64_t)high << 32 | (uint32_t)g->blocks_past_base;
}

/* Every draw calls this before it takes its words, of which there are at most four. */
PIBENCH_INLINE void pibench_make_ready(pibench_generator *g, uint32_t words) {
    const uint32_t left = g->left;
    g->left = (left - words) % 4; /* with no branch, the compiler sees that four words bring it back */
    if (left >= words) return;
    const philox_block block = pibench_philox_block(g->args, g->stream, pibench_next_block(g));
    g->blocks_past_base++;
    const uint32_t fresh[4] = {block.a, block.b, block.c, block.d};
#pragma unroll
    for (uint32_t place = 0; place < words; place++) {
#pragma unroll
        for (uint32_t i = 0; i < 4; i++) g->words[place + i] = place == left ? fresh[i] : g->words[place + i];
    }
}

PIBENCH_INLINE uint32_t pibench_word(pibench_generator *g) {
    const uint32_t word = g->words[0];
#pragma unroll
    for (int i = 1; i < PIBENCH_QUEUE_WORDS; i++) g->words[i - 1] = g->words[i];
    return word;
}

PIBENCH_INLINE void pibench_generator_load(pibench_generator *g, rng_state state, const sampler_args *args,
                                           uint64_t stream) {
    const uint64_t drawn = pibench_philox_drawn(state);
    const uint64_t block = drawn / 4;
    *g = {args, stream, (uint32_t)(block >> 32), (uint32_t)block};
#pragma unroll 1
    for (uint32_t used = drawn % 4; used; used--) {
        pibench_make_ready(g, 1);
        pibench_word(g);
    }
}

PIBENCH_INLINE rng_state pibench_generator_state(const pibench_generator *g) {
    return pibench_philox_state(4 * pibench_next_block(g) - g->left);
}
