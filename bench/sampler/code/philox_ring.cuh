#include "bench/sampler/code/philox_block.h"

/* Philox for threads that draw at different paces. If each made a block when it ran out, a warp would make
 * one at almost every draw, for a quarter of its threads. Here a thread has room for two blocks in shared
 * memory, and when one runs out, all its neighbours that have room make a block too. */
extern __shared__ uint4 pibench_rings[];

enum { PIBENCH_BLOCK_BYTES = sizeof(uint4), PIBENCH_RING_BYTES = 2 * PIBENCH_BLOCK_BYTES };

struct pibench_generator {
    const sampler_args *args;
    uint64_t stream, next_block;
    uint32_t bytes_made, bytes_used; /* since the stream's start, modulo 2^32 */
};

PIBENCH_INLINE void *pibench_in_ring(uint32_t bytes) {
    return (char *)pibench_rings + (threadIdx.x * PIBENCH_RING_BYTES | bytes % PIBENCH_RING_BYTES);
}

PIBENCH_INLINE uint32_t pibench_bytes_left(const pibench_generator *g) { return g->bytes_made - g->bytes_used; }

PIBENCH_INLINE void pibench_add_block(pibench_generator *g) {
    const philox_block words = pibench_philox_block(g->args, g->stream, g->next_block);
    *(uint4 *)pibench_in_ring(g->bytes_made) = {words.a, words.b, words.c, words.d};
    g->next_block++;
    g->bytes_made += PIBENCH_BLOCK_BYTES;
}

/* Every draw calls this before it takes its words, of which there are at most four. */
PIBENCH_INLINE void pibench_make_ready(pibench_generator *g, uint32_t words) {
    const bool runs_out = pibench_bytes_left(g) < words * sizeof(uint32_t);
    if (!__any_sync(__activemask(), runs_out)) return;
    if (pibench_bytes_left(g) <= PIBENCH_BLOCK_BYTES) pibench_add_block(g);
}

PIBENCH_INLINE uint32_t pibench_word(pibench_generator *g) {
    const uint32_t word = *(const uint32_t *)pibench_in_ring(g->bytes_used);
    g->bytes_used += sizeof word;
    return word;
}

PIBENCH_INLINE void pibench_generator_load(pibench_generator *g, rng_state state, const sampler_args *args,
                                           uint64_t stream) {
    const uint64_t drawn = pibench_philox_drawn(state);
    const uint64_t block = drawn / 4;
    *g = {args, stream, block, (uint32_t)(block * PIBENCH_BLOCK_BYTES), (uint32_t)(drawn * sizeof(uint32_t))};
    pibench_add_block(g);
}

PIBENCH_INLINE rng_state pibench_generator_state(const pibench_generator *g) {
    return pibench_philox_state(4 * g->next_block - pibench_bytes_left(g) / sizeof(uint32_t));
}
