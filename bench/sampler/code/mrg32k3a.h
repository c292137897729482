#include "core/mrg32k3a.h"

typedef rng_state pibench_generator;

PIBENCH_INLINE void pibench_generator_load(pibench_generator *g, rng_state state, const sampler_args *args,
                                           uint64_t stream) {
    *g = state;
}
PIBENCH_INLINE rng_state pibench_generator_state(const pibench_generator *g) { return *g; }
PIBENCH_INLINE uint32_t pibench_word(pibench_generator *g) { return mrg_next(g); }
PIBENCH_INLINE double pibench_mrg_uniform(pibench_generator *g) { return pibench_word(g) * MRG_NORM; }
