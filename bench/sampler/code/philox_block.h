#include "core/philox.h"

PIBENCH_INLINE philox_block pibench_philox_block(const sampler_args *args, uint64_t stream, uint64_t block) {
    const rng_state at = philox_at(args->seed, stream, block);
#if PIBENCH_GPU
    /* These rounds are philox_round's, but use the wide multiply. Using it there slows pi in double by 5%. */
    philox_block words = {at.w[0], at.w[1], at.w[2], at.w[3]};
#pragma unroll
    for (int round = 0; round < PHILOX_ROUNDS; round++) {
        uint32_t low_a, low_c;
        const uint32_t high_a = philox_wide_multiply(words.a, PHILOX_M0, &low_a);
        const uint32_t high_c = philox_wide_multiply(words.c, PHILOX_M1, &low_c);
        words = {high_c ^ words.b ^ args->keys[round][0], low_c, high_a ^ words.d ^ args->keys[round][1],
                 low_a};
    }
    return words;
#else
    return philox_rounds(&at, PHILOX_ROUNDS);
#endif
}

/* A stream's record counts the words that it has drawn. */
PIBENCH_INLINE uint64_t pibench_philox_drawn(rng_state state) {
    return state.w[0] | (uint64_t)state.w[1] << 32;
}

PIBENCH_INLINE rng_state pibench_philox_state(uint64_t drawn) {
    const rng_state state = {{(uint32_t)drawn, (uint32_t)(drawn >> 32), 0, 0, 0, 0}};
    return state;
}
