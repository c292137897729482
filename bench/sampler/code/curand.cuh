#include <curand_kernel.h>

/* The draws are cuRAND's own one-at-a-time calls. */
#if PIBENCH_XORWOW
typedef curandStateXORWOW_t rng;
#elif PIBENCH_PHILOX
typedef curandStatePhilox4_32_10_t rng;
#else
typedef curandStateMRG32k3a_t rng;
#endif

PIBENCH_INLINE uint32_t bits(rng *r) { return curand(r); }

#if PIBENCH_DOUBLE
PIBENCH_INLINE real normal(rng *r) { return curand_normal_double(r); }
#else
PIBENCH_INLINE real normal(rng *r) { return curand_normal(r); }
#endif

#if PIBENCH_DOUBLE && PIBENCH_PHILOX
/* curand_uniform_double would give only 32 bits. */
PIBENCH_INLINE real uniform(rng *r) {
    const uint32_t first = curand(r);
    return _curand_uniform_double_hq(first, curand(r));
}
#elif PIBENCH_DOUBLE && PIBENCH_MRG32K3A
PIBENCH_INLINE real uniform(rng *r) { return __dmul_rn(curand_MRG32k3a(r), MRG32K3A_NORM); }
#elif PIBENCH_DOUBLE
PIBENCH_INLINE real uniform(rng *r) { return curand_uniform_double(r); }
#else
PIBENCH_INLINE real uniform(rng *r) { return curand_uniform(r); }
#endif

PIBENCH_INLINE void pibench_load_rng(rng *r, const stream_record *record, const sampler_args *args,
                                     uint64_t stream) {
    const uint32_t *w = record->state.w;
#if PIBENCH_XORWOW
    *r = {w[5], {w[0], w[1], w[2], w[3], w[4]}};
#elif PIBENCH_PHILOX
    curand_init(args->seed, stream, w[0] | (uint64_t)w[1] << 32, r);
#else
    *r = {{w[0], w[1], w[2]}, {w[3], w[4], w[5]}};
#endif
#if PIBENCH_DOUBLE
    r->boxmuller_flag_double = record->has_spare ? EXTRA_FLAG_NORMAL : 0;
    r->boxmuller_extra_double = record->spare;
#else
    r->boxmuller_flag = record->has_spare ? EXTRA_FLAG_NORMAL : 0;
    r->boxmuller_extra = (float)record->spare;
#endif
}

PIBENCH_INLINE void pibench_save_rng(const rng *r, stream_record *record) {
#if PIBENCH_XORWOW
    record->state = {{r->v[0], r->v[1], r->v[2], r->v[3], r->v[4], r->d}};
#elif PIBENCH_PHILOX
    const uint64_t drawn = 4 * (r->ctr.x | (uint64_t)r->ctr.y << 32) + r->STATE;
    record->state = {{(uint32_t)drawn, (uint32_t)(drawn >> 32)}};
#else
    record->state = {{r->s1[0], r->s1[1], r->s1[2], r->s2[0], r->s2[1], r->s2[2]}};
#endif
#if PIBENCH_DOUBLE
    record->has_spare = r->boxmuller_flag_double == EXTRA_FLAG_NORMAL;
    record->spare = record->has_spare ? r->boxmuller_extra_double : 0;
#else
    record->has_spare = r->boxmuller_flag == EXTRA_FLAG_NORMAL;
    record->spare = record->has_spare ? r->boxmuller_extra : 0;
#endif
}
