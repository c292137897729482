/* Seeding for the tuned kernels: two tabulated jumps reach any stream of a piece from its first. */
#pragma once

#include "core/seeding.h"
#include "kernels/thread.cuh"

/* States lie word by word in tiles of 32 streams, so that a warp's accesses coalesce. */
DEVICE uint32_t *state_words(const kernel_args &args, uint32_t stream) {
    return (uint32_t *)args.states + stream / 32 * 32 * STATE_WORDS + stream % 32;
}
DEVICE void state_store(const kernel_args &args, uint32_t stream, rng_state s) {
    for (int k = 0; k < STATE_WORDS; k++) state_words(args, stream)[32 * k] = s.w[k];
}
DEVICE rng_state state_load(const kernel_args &args, uint32_t stream) {
    rng_state s;
    for (int k = 0; k < STATE_WORDS; k++) s.w[k] = state_words(args, stream)[32 * k];
    return s;
}

DEVICE uint32_t span_streams(const kernel_args &args) {
    return min(args.piece.streams - blockIdx.x * SEED_SPAN, (uint32_t)SEED_SPAN);
}

static __global__ void tuned_seed_mrg(const kernel_args args) {
    const rng_state first = mrg_jump(args.origin, &args.jumps->spans[blockIdx.x]);
    for (uint32_t i = threadIdx.x; i < span_streams(args); i += SEED_BLOCK)
        state_store(args, blockIdx.x * SEED_SPAN + i, mrg_jump(first, &args.jumps->streams[i]));
}

/* Word k of a state after a jump is the XOR of sequence[k + i] over the jump's set coefficients i, where
 * `sequence` is the words that pass through the register. A span's streams share one sequence, so the
 * block tabulates the XOR for every nibble of coefficients at every place. */
static __global__ void tuned_seed_xorwow(const kernel_args args) {
    constexpr int length = XORWOW_BITS + XORWOW_WORDS - 1;
    __shared__ uint32_t sequence[length], sums[length - 3][16];
    if (threadIdx.x == 0) {
        rng_state s = xorwow_jump(args.origin, &args.jumps->spans[blockIdx.x]);
#pragma unroll 20
        for (int i = 0; i < length; i++, xorwow_next(&s)) sequence[i] = s.w[0];
    }
    __syncthreads();
    for (uint32_t i = threadIdx.x; i < (length - 3) * 16; i += SEED_BLOCK) {
        uint32_t sum = 0;
        for (int bit = 0; bit < 4; bit++) sum ^= i >> bit & 1 ? sequence[i / 16 + bit] : 0;
        sums[i / 16][i % 16] = sum;
    }
    __syncthreads();
    for (uint32_t i = threadIdx.x; i < span_streams(args); i += SEED_BLOCK) {
        const rng_jump jump = args.jumps->streams[i];
        rng_state s = {{0, 0, 0, 0, 0, args.origin.w[5]}};
#pragma unroll
        for (int place = 0; place < XORWOW_BITS; place += 4)
            for (int k = 0; k < XORWOW_WORDS; k++)
                s.w[k] ^= sums[place + k][jump.w[place / 32] >> place % 32 & 15];
        state_store(args, blockIdx.x * SEED_SPAN + i, s);
    }
}
