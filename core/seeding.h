/* Seeds and jumps, on pibench's own types. The arithmetic is in the header that pibench installs for users.
 */
#ifndef CORE_SEEDING_H
#define CORE_SEEDING_H

#include "core/state.h"

#define PIBENCH_ARITHMETIC_ONLY
#include "include/pibench/curand.cuh"
#undef PIBENCH_ARITHMETIC_ONLY

INLINE pibench_words words_from(const uint32_t *w) {
    const pibench_words words = {{w[0], w[1], w[2], w[3], w[4], w[5]}};
    return words;
}

INLINE rng_state state_from(pibench_words words) {
    const rng_state s = {{words.w[0], words.w[1], words.w[2], words.w[3], words.w[4], words.w[5]}};
    return s;
}

INLINE rng_state xorwow_seed(uint64_t seed) { return state_from(pibench_xorwow_seed(seed)); }
INLINE rng_state mrg_seed(uint64_t seed) { return state_from(pibench_mrg_seed(seed)); }

INLINE rng_state xorwow_jump(rng_state s, const rng_jump *jump) {
    return state_from(pibench_xorwow_jump(words_from(s.w), words_from(jump->w)));
}

INLINE rng_state mrg_jump(rng_state s, const rng_jump *jump) {
    return state_from(pibench_mrg_jump(words_from(s.w), words_from(jump->w)));
}

#endif
