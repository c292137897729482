/* Philox4x32-10: words 0 and 1 number the block, words 2 and 3 the stream, and words 4 and 5 are the key.
 *
 * After two rounds, the low words of block and stream have not yet met in a multiply. With F those two
 * rounds and the other four words fixed, F(block, stream) = F(block, 0) ^ F(0, stream) ^ F(0, 0), where
 * word 1 depends on the block alone and word 3 on the stream alone. The tuned kernels share F(block, 0)
 * among streams. */
#ifndef CORE_PHILOX_H
#define CORE_PHILOX_H

#include "core/state.h"

#define PHILOX_M0 0xd2511f53u
#define PHILOX_M1 0xcd9e8d57u
enum { PHILOX_ROUNDS = 10, PHILOX_SEPARATE_ROUNDS = 2 };

typedef struct {
    uint32_t a, b, c, d;
} philox_block;

INLINE uint32_t philox_key0(uint32_t key, int round) { return key + (uint32_t)round * 0x9e3779b9u; }
INLINE uint32_t philox_key1(uint32_t key, int round) { return key + (uint32_t)round * 0xbb67ae85u; }

INLINE rng_state philox_at(uint64_t seed, uint64_t stream, uint64_t block) {
    const rng_state s = {{(uint32_t)block, (uint32_t)(block >> 32), (uint32_t)stream,
                          (uint32_t)(stream >> 32), (uint32_t)seed, (uint32_t)(seed >> 32)}};
    return s;
}

#ifdef __CUDACC__
/* Returns the product's high word. As C, it splits into two multiplies wherever that looks cheaper to nvcc.
 */
static __device__ __forceinline__ uint32_t philox_wide_multiply(uint32_t x, uint32_t multiplier,
                                                                uint32_t *low) {
    uint32_t high;
    asm("{.reg .b64 p; mul.wide.u32 p, %2, %3; mov.b64 {%0, %1}, p;}"
        : "=r"(*low), "=r"(high)
        : "r"(x), "r"(multiplier));
    return high;
}
#endif

INLINE philox_block philox_round(philox_block x, uint32_t key0, uint32_t key1) {
    const uint64_t p = (uint64_t)PHILOX_M0 * x.a, q = (uint64_t)PHILOX_M1 * x.c;
    const philox_block next = {(uint32_t)(q >> 32) ^ x.b ^ key0, (uint32_t)q,
                               (uint32_t)(p >> 32) ^ x.d ^ key1, (uint32_t)p};
    return next;
}

INLINE philox_block philox_rounds(const rng_state *s, int rounds) {
    philox_block x = {s->w[0], s->w[1], s->w[2], s->w[3]};
#ifndef __CUDACC__
#pragma GCC unroll 10
#endif
    for (int r = 0; r < rounds; r++) x = philox_round(x, philox_key0(s->w[4], r), philox_key1(s->w[5], r));
    return x;
}

/* There is no carry into word 1: a piece never crosses a multiple of 2^32 points. */
INLINE philox_block philox_next(rng_state *s) {
    const philox_block x = philox_rounds(s, PHILOX_ROUNDS);
    s->w[0]++;
    return x;
}

#endif
