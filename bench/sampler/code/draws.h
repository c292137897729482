#include "core/uniform.h"

/* The draws, from the generator's words, as cuRAND makes them. */
typedef struct {
    pibench_generator generator;
    bool has_spare;
    real spare;
} rng;

enum { PIBENCH_WORDS_IN_UNIFORM = sizeof(real) / sizeof(uint32_t) };

/* On the GPU, Philox makes sure of all of a draw's words at once. */
PIBENCH_INLINE void pibench_start_draw(rng *r, uint32_t philox_words) {
#if PIBENCH_GPU && PIBENCH_PHILOX
    pibench_make_ready(&r->generator, philox_words);
#endif
}

PIBENCH_INLINE real pibench_next_uniform(pibench_generator *g) {
#if PIBENCH_MRG32K3A && PIBENCH_DOUBLE && !PIBENCH_FP64
    const real u = pibench_product(pibench_word(g), MRG_NORM);
#elif PIBENCH_MRG32K3A
    const real u = (real)pibench_mrg_uniform(g);
#elif PIBENCH_DOUBLE && PIBENCH_GPU
    /* An integer below 2^53, taken as a double's bits, is that integer x 2^-1074. That spares a conversion.
     */
    const uint32_t first = pibench_word(g);
    const real u = fma(__longlong_as_double(first ^ (uint64_t)pibench_word(g) << 21), 0x1p1021, 0x1p-54);
#elif PIBENCH_DOUBLE
    const uint32_t first = pibench_word(g);
    const real u = uniform_double(first, pibench_word(g));
#else
    const real u = uniform_float(pibench_word(g));
#endif
#if PIBENCH_GPU
    pibench_note_uniform(u);
#endif
    return u;
}

PIBENCH_INLINE real pibench_next_angle(pibench_generator *g) {
#if PIBENCH_DOUBLE
    return 2 * pibench_next_uniform(g);
#elif PIBENCH_MRG32K3A
    return pibench_next_uniform(g) * 6.2831855f;
#else
    const float step = 0x1p-32f * 6.2831855f;
    return fmaf((float)pibench_word(g), step, step / 2);
#endif
}

PIBENCH_INLINE uint32_t bits(rng *r) {
    pibench_start_draw(r, 1);
#if PIBENCH_MRG32K3A
    return (uint32_t)(pibench_word(&r->generator) * 1.000000048662);
#else
    return pibench_word(&r->generator);
#endif
}

PIBENCH_INLINE real uniform(rng *r) {
    pibench_start_draw(r, PIBENCH_WORDS_IN_UNIFORM);
    return pibench_next_uniform(&r->generator);
}

PIBENCH_INLINE real normal(rng *r) {
    const bool had_spare = r->has_spare;
    r->has_spare = !had_spare; /* with no branch, a compiler sees that two draws bring it back */
    if (had_spare) return r->spare;
    pibench_start_draw(r, 2 * PIBENCH_WORDS_IN_UNIFORM);
    const real u = pibench_next_uniform(&r->generator);
    const real angle = pibench_next_angle(&r->generator);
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
