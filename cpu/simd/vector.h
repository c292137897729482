/* GCC vector types, and the few operations that need an intrinsic. Everything in this folder is compiled
 * once for each instruction set, which the macro ISA names. */
#ifndef CPU_SIMD_VECTOR_H
#define CPU_SIMD_VECTOR_H

#include "core/portable.h"

#if defined ISA_IS_avx512
#define VECTOR_BYTES 64
#define X86(name) _mm512_##name
#define EACH_QUAD(F) F(0), F(4), F(8), F(12)
#elif defined ISA_IS_avx2
#define VECTOR_BYTES 32
#define X86(name) _mm256_##name
#define EACH_QUAD(F) F(0), F(4)
#else
#define VECTOR_BYTES 16
#define EACH_QUAD(F) F(0)
#ifdef __SSE2__
#define X86(name) _mm_##name
#endif
#endif

#ifdef X86
#include <immintrin.h>
#elif defined ISA_IS_neon
#include <arm_neon.h>
#endif

#ifdef __clang__
#define UNROLL _Pragma("clang loop unroll(full)")
#else
#define UNROLL _Pragma("GCC unroll 16")
#endif
// NOLINTNEXTLINE(bugprone-macro-parentheses): `i` is declared here
#define UNROLLED(i, count) UNROLL for (int i = 0; (i) < (count); (i)++)

enum { WIDTH = VECTOR_BYTES / 4 };
typedef uint32_t words __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t signed_words __attribute__((vector_size(VECTOR_BYTES)));
typedef long long longs __attribute__((vector_size(VECTOR_BYTES)));
typedef float floats __attribute__((vector_size(VECTOR_BYTES)));
typedef double doubles __attribute__((vector_size(VECTOR_BYTES)));

INLINE words all_words(uint32_t x) { return (words){0} + x; }
INLINE floats all_floats(float x) { return x - (floats){0}; }
INLINE doubles all_doubles(double x) { return x - (doubles){0}; }

/* The 64-bit products of m and the low word of each 64-bit lane. */
INLINE words multiply_wide(words x, uint32_t m) {
#ifdef X86
    return (words)X86(mul_epu32)((longs)x, (longs)all_words(m));
#elif defined ISA_IS_neon
    return (words)vmull_n_u32(vmovn_u64((uint64x2_t)x), m);
#else
    typedef uint64_t wide __attribute__((vector_size(VECTOR_BYTES)));
    return (words)(((wide)x & UINT32_MAX) * m);
#endif
}

INLINE words xor3(words a, words b, words c) {
#ifdef ISA_IS_avx512
    return (words)_mm512_ternarylogic_epi32((longs)a, (longs)b, (longs)c, 0x96);
#else
    return a ^ (b ^ c);
#endif
}

/* a b + c. least_up_to(a, b, limit) is at most `limit` in just the lanes where a or b is. */
#if VECTOR_BYTES > 16
enum { FUSED = 1 };
INLINE floats mad_floats(floats a, floats b, floats c) { return X86(fmadd_ps)(a, b, c); }
INLINE doubles mad_doubles(doubles a, doubles b, doubles c) { return X86(fmadd_pd)(a, b, c); }
#define least_up_to(a, b, limit) ((words)X86(min_epu32)((longs)(a), (longs)(b)))
#elif defined ISA_IS_neon
enum { FUSED = 1 };
INLINE floats mad_floats(floats a, floats b, floats c) { return vfmaq_f32(c, a, b); }
INLINE doubles mad_doubles(doubles a, doubles b, doubles c) { return vfmaq_f64(c, a, b); }
#define least_up_to(a, b, limit) ((words)vminq_u32(a, b))
#else
enum { FUSED = 0 };
INLINE floats mad_floats(floats a, floats b, floats c) { return a * b + c; }
INLINE doubles mad_doubles(doubles a, doubles b, doubles c) { return a * b + c; }
#define least_up_to(a, b, limit) ((a) & (words)((b) > (limit)))
#endif

/* A word as a float, where ROUGH_ONE stands for 2^32. Older x86 converts only signed words. */
#if defined X86 && !defined ISA_IS_avx512
#define ROUGH_ONE 0x1p31f
INLINE floats rough(words x) { return __builtin_convertvector((signed_words)(x >> 1), floats); }
#else
#define ROUGH_ONE 0x1p32f
INLINE floats rough(words x) { return __builtin_convertvector(x, floats); }
#endif

/* widen(x, high, 0) and widen(x, high, 1) spread x over the low words of two vectors of 64-bit lanes, and
 * low_words undoes it. None of these moves a word between 128-bit parts, so each is one instruction. */
#define FIRST_HALF(i) (i), WIDTH + (i), (i) + 1, WIDTH + (i) + 1
#define SECOND_HALF(i) (i) + 2, WIDTH + (i) + 2, (i) + 3, WIDTH + (i) + 3
#define LOW_WORDS(i) (i), (i) + 2, WIDTH + (i), WIDTH + (i) + 2
#define HIGH_WORDS(i) (i) + 1, (i) + 3, WIDTH + (i) + 1, WIDTH + (i) + 3
#define CROSSED(i) (i), (i) + 2, (i) + 1, (i) + 3
#define SWAPPED(i) (i) + 1, (i), (i) + 3, (i) + 2
#ifdef __clang__
#define SHUFFLE(a, b, F) ((words)__builtin_shufflevector((floats)(a), (floats)(b), EACH_QUAD(F)))
#else
#define SHUFFLE(a, b, F) ((words)__builtin_shuffle((floats)(a), (floats)(b), (words){EACH_QUAD(F)}))
#endif
INLINE words widen(words x, uint32_t high, int half) {
    return half ? SHUFFLE(x, all_words(high), SECOND_HALF) : SHUFFLE(x, all_words(high), FIRST_HALF);
}
INLINE words low_words(words first, words second) { return SHUFFLE(first, second, LOW_WORDS); }
INLINE words high_words(words first, words second) { return SHUFFLE(first, second, HIGH_WORDS); }
INLINE words cross(words x) { return SHUFFLE(x, x, CROSSED); }
INLINE words high_to_low(words x) {
#ifdef X86
    return (words)X86(shuffle_epi32)((longs)x, 0xb1);
#else
    return SHUFFLE(x, x, SWAPPED);
#endif
}

#endif
