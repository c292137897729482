/* Tells gcc which functions libmvec has for vectors. <math.h> does so only under -ffast-math, and clang is
 * told by a flag. */
#ifndef __clang__
#define PIBENCH_HAS_VECTORS(name)                                                                            \
    __typeof__(name) name __attribute__((simd("notinbranch"), const));                                       \
    __typeof__(name##f) name##f __attribute__((simd("notinbranch"), const))

PIBENCH_HAS_VECTORS(cos);
PIBENCH_HAS_VECTORS(exp);
PIBENCH_HAS_VECTORS(log);
PIBENCH_HAS_VECTORS(pow);
PIBENCH_HAS_VECTORS(sin);
#if __GLIBC_PREREQ(2, 35)
PIBENCH_HAS_VECTORS(acos);
PIBENCH_HAS_VECTORS(acosh);
PIBENCH_HAS_VECTORS(asin);
PIBENCH_HAS_VECTORS(asinh);
PIBENCH_HAS_VECTORS(atan);
PIBENCH_HAS_VECTORS(atan2);
PIBENCH_HAS_VECTORS(atanh);
PIBENCH_HAS_VECTORS(cbrt);
PIBENCH_HAS_VECTORS(cosh);
PIBENCH_HAS_VECTORS(erf);
PIBENCH_HAS_VECTORS(erfc);
PIBENCH_HAS_VECTORS(exp10);
PIBENCH_HAS_VECTORS(exp2);
PIBENCH_HAS_VECTORS(expm1);
PIBENCH_HAS_VECTORS(hypot);
PIBENCH_HAS_VECTORS(log10);
PIBENCH_HAS_VECTORS(log1p);
PIBENCH_HAS_VECTORS(log2);
PIBENCH_HAS_VECTORS(sinh);
PIBENCH_HAS_VECTORS(tan);
PIBENCH_HAS_VECTORS(tanh);
#endif
#endif

/* libmvec's expf errs to one side near 0, and a path that multiplies 64 of them ends 2e-6 low. Rounding its
 * exp in double has no such bias. */
#if PIBENCH_EXP_IN_DOUBLE
PIBENCH_INLINE float pibench_expf(float x) { return (float)exp((double)x); }
#define expf pibench_expf
#endif
