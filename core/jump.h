/* Reaching any point of any stream without drawing what lies before it. */
#ifndef CORE_JUMP_H
#define CORE_JUMP_H

#include "core/seeding.h"
#include "core/stream.h"

enum { JUMP_POWERS = 128, XORWOW_NIBBLES = XORWOW_BITS / 4 };

typedef uint32_t jump_row __attribute__((vector_size(32), aligned(16)));

/* Nothing here depends on a seed. */
typedef struct {
    rng_jump power[RNG_COUNT][JUMP_POWERS];   /* 2^k steps; Philox needs none */
    jump_row xorwow_next[XORWOW_NIBBLES][16]; /* what each nibble of a register adds to the next stream's */
} jump_tables;

/* Takes about 0.2 ms. The caller frees the result. */
jump_tables *jump_tables_make(void);

/* The jump of both `a` and `b`. */
rng_jump jump_compose(rng_id rng, const rng_jump *a, const rng_jump *b);
/* The jump over `streams` whole streams. */
rng_jump jump_over_streams(const jump_tables *tables, rng_id rng, uint64_t streams);

/* The state that draws point `point`, which is even, of a stream. */
rng_state jump_to(const jump_tables *tables, const job *j, uint64_t stream, uint64_t point);
/* The state an even number of points further on in the same piece. */
rng_state jump_ahead(const jump_tables *tables, const job *j, rng_state s, uint64_t points);

/* The state at the same point of the next stream in the same piece, in a few nanoseconds. */
INLINE rng_state jump_next_stream(const jump_tables *tables, rng_id rng, rng_state s) {
    if (rng == RNG_MRG32K3A) return mrg_jump(s, &tables->power[rng][MRG_STREAM_LOG2]);
    if (rng == RNG_PHILOX) {
        s.w[2]++;
        return s;
    }
    jump_row sum = {0};
#pragma GCC unroll 5
    for (int word = 0; word < XORWOW_WORDS; word++) {
        jump_row part = {0};
#pragma GCC unroll 8
        for (int n = 0; n < 8; n++) part ^= tables->xorwow_next[8 * word + n][s.w[word] >> 4 * n & 15];
        sum ^= part;
    }
    return (rng_state){{sum[0], sum[1], sum[2], sum[3], sum[4], s.w[5]}};
}

#endif
