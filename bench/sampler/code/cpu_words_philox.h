#include "core/philox.h"

/* Each word of a block sits in the low half of a long, which is where a wide multiply wants it. The high
 * halves hold rubbish. So it takes two of these to cover the lanes: one for the even, and one for the odd. */
typedef struct {
    pibench_longs a, b, c, d;
} pibench_blocks;

PIBENCH_INLINE pibench_blocks pibench_philox_round(pibench_blocks x, const pibench_longs *keys) {
    const pibench_longs p = pibench_multiply_wide(x.a, PHILOX_M0), q = pibench_multiply_wide(x.c, PHILOX_M1);
    return (pibench_blocks){(q >> 32) ^ (x.b ^ keys[0]), q, (p >> 32) ^ (x.d ^ keys[1]), p};
}

PIBENCH_INLINE pibench_words pibench_interleave(pibench_longs even, pibench_longs odd) {
    return (pibench_words)((even & UINT32_MAX) | odd << 32);
}

/* A state counts the words drawn, in its words 0 and 1. */
PIBENCH_INLINE void pibench_make_words(pibench_table *t, uint64_t seed, uint32_t rows) {
    pibench_longs keys[PHILOX_ROUNDS][2];
    for (int round = 0; round < PHILOX_ROUNDS; round++) {
        keys[round][0] = (pibench_longs)pibench_all_words(philox_key0((uint32_t)seed, round));
        keys[round][1] = (pibench_longs)pibench_all_words(philox_key1((uint32_t)(seed >> 32), round));
    }
    const pibench_longs low = (pibench_longs)t->start[0].all, high = (pibench_longs)t->start[1].all;
    pibench_longs even_block = ((low & UINT32_MAX) | high << 32) / 4;
    pibench_longs odd_block = (low >> 32 | high >> 32 << 32) / 4;
    const pibench_longs stream_low = (pibench_longs)t->streams[0].all;
    const pibench_longs stream_high = (pibench_longs)t->streams[1].all;
    PIBENCH_ROLLED
    for (uint32_t row = 0; row < rows; row += 4) {
        pibench_blocks even = {even_block, even_block >> 32, stream_low, stream_high};
        pibench_blocks odd = {odd_block, odd_block >> 32, stream_low >> 32, stream_high >> 32};
#pragma GCC unroll 10
        for (int round = 0; round < PHILOX_ROUNDS; round++) {
            even = pibench_philox_round(even, keys[round]);
            odd = pibench_philox_round(odd, keys[round]);
        }
        t->rows[row].all = pibench_interleave(even.a, odd.a);
        t->rows[row + 1].all = pibench_interleave(even.b, odd.b);
        t->rows[row + 2].all = pibench_interleave(even.c, odd.c);
        t->rows[row + 3].all = pibench_interleave(even.d, odd.d);
        even_block += 1;
        odd_block += 1;
    }
}

PIBENCH_INLINE void pibench_state_at(const pibench_table *t, uint32_t lane, uint32_t row, rng_state *state) {
    const uint64_t drawn_before = t->start[0].lane[lane] | (uint64_t)t->start[1].lane[lane] << 32;
    const uint64_t drawn = drawn_before / 4 * 4 + row;
    *state = (rng_state){{(uint32_t)drawn, (uint32_t)(drawn >> 32)}};
}
