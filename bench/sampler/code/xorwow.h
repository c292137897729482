#include "core/xorwow.h"

typedef rng_state pibench_generator;

PIBENCH_INLINE void pibench_generator_load(pibench_generator *g, rng_state state, const sampler_args *args,
                                           uint64_t stream) {
    *g = state;
}
PIBENCH_INLINE rng_state pibench_generator_state(const pibench_generator *g) { return *g; }
PIBENCH_INLINE uint32_t pibench_word(pibench_generator *g) { return xorwow_next(g); }
