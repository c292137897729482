#include "core/uniform.h"

/* The draws, from the generator's words, as cuRAND makes them. */
typedef struct {
    pibench_generator generator;
    bool has_spare;
    real spare;
} rng;

#if PIBENCH_MRG32K3A
PIBENCH_INLINE uint32_t bits(rng *r) { return (uint32_t)(pibench_word(&r->generator) * 1.000000048662); }
#else
PIBENCH_INLINE uint32_t bits(rng *r) { return pibench_word(&r->generator); }
#endif

PIBENCH_INLINE real uniform(rng *r) {
#if PIBENCH_MRG32K3A && PIBENCH_DOUBLE && !PIBENCH_FP64
    return pibench_product(pibench_word(&r->generator), MRG_NORM);
#elif PIBENCH_MRG32K3A
    return (real)pibench_mrg_uniform(&r->generator);
#elif PIBENCH_DOUBLE
    const uint32_t first = bits(r);
    return uniform_double(first, bits(r));
#else
    return uniform_float(bits(r));
#endif
}

PIBENCH_INLINE real pibench_angle(rng *r) {
#if PIBENCH_DOUBLE
    return 2 * uniform(r);
#elif PIBENCH_MRG32K3A
    return uniform(r) * 6.2831855f;
#else
    const float step = 0x1p-32f * 6.2831855f;
    return fmaf((float)bits(r), step, step / 2);
#endif
}

PIBENCH_INLINE real normal(rng *r) {
    if (r->has_spare) {
        r->has_spare = false;
        return r->spare;
    }
    const real u = uniform(r);
    const real angle = pibench_angle(r);
    real first;
    pibench_box_muller(u, angle, &first, &r->spare);
    r->has_spare = true;
    return first;
}

PIBENCH_INLINE void pibench_load_rng(rng *r, const stream_record *record, const sampler_args *args,
                                     uint64_t stream) {
    pibench_generator_load(&r->generator, record->state, args, stream);
    r->has_spare = record->has_spare;
    r->spare = (real)record->spare;
}

PIBENCH_INLINE void pibench_save_rng(const rng *r, stream_record *record) {
    record->state = pibench_generator_state(&r->generator);
    record->has_spare = r->has_spare;
    record->spare = r->has_spare ? r->spare : 0;
}
