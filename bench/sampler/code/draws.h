#include "core/uniform.h"

/* The draws, from the generator's words, as cuRAND makes them. */
typedef struct {
    pibench_generator generator;
    bool has_spare;
    real spare;
} rng;

PIBENCH_INLINE uint32_t bits(rng *r) {
#if PIBENCH_RING
    pibench_make_ready(&r->generator, 1);
#endif
#if PIBENCH_MRG32K3A
    return (uint32_t)(pibench_word(&r->generator) * 1.000000048662);
#else
    return pibench_word(&r->generator);
#endif
}

#if PIBENCH_GPU
/* An integer below 2^53, taken as a double's bits, is that integer x 2^-1074. That spares a conversion. */
PIBENCH_INLINE double pibench_uniform_of_words(uint32_t first, uint32_t second) {
    return fma(__longlong_as_double(first ^ (uint64_t)second << 21), 0x1p1021, 0x1p-54);
}
#else
#define pibench_uniform_of_words uniform_double
#endif

PIBENCH_INLINE real pibench_uniform(rng *r) {
#if PIBENCH_MRG32K3A && PIBENCH_DOUBLE && !PIBENCH_FP64
    const real u = pibench_product(pibench_word(&r->generator), MRG_NORM);
#elif PIBENCH_MRG32K3A
    const real u = (real)pibench_mrg_uniform(&r->generator);
#elif PIBENCH_DOUBLE
#if PIBENCH_RING
    pibench_make_ready(&r->generator, 2);
#endif
    const uint32_t first = pibench_word(&r->generator);
    const real u = pibench_uniform_of_words(first, pibench_word(&r->generator));
#else
    const real u = uniform_float(bits(r));
#endif
#if PIBENCH_GPU
    pibench_note_uniform(u);
#endif
    return u;
}

PIBENCH_INLINE real uniform(rng *r) {
#if PIBENCH_GPU && PIBENCH_PHILOX && !PIBENCH_DOUBLE && PIBENCH_LAB
    /* Philox fills the integer pipe, which also converts 32-bit integers. A 64-bit one goes to the pipe for
     * special functions, which is idle except in normals. */
    const uint64_t hidden_zero = threadIdx.y;
    const float u = fmaf((float)(hidden_zero << 32 | bits(r)), 0x1p-32f, 0x1p-33f);
    pibench_note_uniform(u);
    return u;
#else
    return pibench_uniform(r);
#endif
}

PIBENCH_INLINE real pibench_angle(rng *r) {
#if PIBENCH_DOUBLE
    return 2 * pibench_uniform(r);
#elif PIBENCH_MRG32K3A
    return uniform(r) * 6.2831855f;
#else
    const float step = 0x1p-32f * 6.2831855f;
    return fmaf((float)bits(r), step, step / 2);
#endif
}

PIBENCH_INLINE real normal(rng *r) {
    const bool had_spare = r->has_spare;
    r->has_spare = !had_spare; /* with no branch, a compiler sees that two draws bring it back */
    if (had_spare) return r->spare;
    const real u = pibench_uniform(r);
    const real angle = pibench_angle(r);
    real first;
    pibench_box_muller(u, angle, &first, &r->spare);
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
