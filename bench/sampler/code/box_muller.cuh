/* Two normals from two uniforms, with the very bits of cuRAND's, but without the tests for numbers that a
 * uniform can never be. */

/* The facts below answer the tests in CUDA's own logarithm, so that the compiler drops those tests. That
 * serves a sampler's own log(uniform(r)) too. */
#if PIBENCH_DOUBLE
PIBENCH_INLINE void pibench_note_uniform(double u) {
    const int high_word = __double2hiint(u);
    __builtin_assume(high_word > 0x000fffff);                 /* positive, and not denormal */
    __builtin_assume((uint32_t)(high_word - 1) < 0x7fefffff); /* finite */
}

PIBENCH_INLINE double pibench_ordinary_log(double u) { return log(u); }
#else
/* Whether it is positive, finite and not denormal. */
PIBENCH_INLINE bool pibench_is_ordinary(float x) { return __float_as_uint(x) - 0x00800000 < 0x7f000000; }
PIBENCH_INLINE void pibench_note_uniform(float u) { __builtin_assume(pibench_is_ordinary(u)); }

/* The compiler uses facts about floats only in the function that states them. */
PIBENCH_INLINE float pibench_ordinary_log(float x) {
    if (x < FLT_MIN) __builtin_unreachable();
    if (__float_as_uint(x) >= 0x7f800000) __builtin_unreachable();
    if (x == 0) __builtin_unreachable();
    return logf(x);
}

#if !PIBENCH_FAST_MATH
namespace sampler {
PIBENCH_INLINE float logf(float x) { return pibench_is_ordinary(x) ? pibench_ordinary_log(x) : ::logf(x); }
} // namespace sampler
#endif
#endif

/* About 1 / sqrt(x), to nearly every bit. */
PIBENCH_INLINE real pibench_inverse_root(real x) {
    real estimate;
#if PIBENCH_DOUBLE
    asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(estimate) : "d"(x));
    const double error = fma(-x, pibench_product(estimate, estimate), 1.0);
    return fma(fma(error, 0.375, 0.5), pibench_product(estimate, error), estimate);
#else
    asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(estimate) : "f"(x));
    return estimate;
#endif
}

/* sqrt(2 x half), where `half` is 0 or at least 2^-54. A step of Newton's method rounds the root correctly.
 */
PIBENCH_INLINE real pibench_root_of_twice(real half) {
    const real tiny = 0x1p-120f; /* keeps the inverse of 0 finite, and changes no other sum */
    const real inverse = pibench_inverse_root(fma(half, (real)2, tiny));
    const real half_root = pibench_product(half, inverse);
    const real root = half_root + half_root;
    return fma(fma(-root, half_root, half), inverse, root);
}

/* sqrt(-2 log(u)) */
PIBENCH_INLINE real pibench_radius(real u) {
#if PIBENCH_FAST_MATH && !PIBENCH_DOUBLE
    /* Fast math's log(u) is log2(u) x log(2). Doubling is exact, so one product gives the bits of two. */
    return sqrtf(__log2f(u) * (-2 * (float)M_LN2));
#else
    return pibench_root_of_twice(-pibench_ordinary_log(u));
#endif
}

/* The angle is in radians for float, and in half turns for double. */
PIBENCH_INLINE void pibench_box_muller(real u, real angle, real *first, real *second) {
    const real radius = pibench_radius(u);
    real sine, cosine;
#if PIBENCH_DOUBLE
    __builtin_assume((uint32_t)__double2hiint(angle) << 1 < 0x86800001); /* at most 2^53 */
    sincospi(angle, &sine, &cosine);
#else
    __sincosf(angle, &sine, &cosine);
#endif
    *first = pibench_product(radius, sine);
    *second = pibench_product(radius, cosine);
}
