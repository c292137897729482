/* Vectors for AVX2 and AVX-512. <immintrin.h> would double the time that a compilation takes, so the few
 * instructions that C cannot spell are in assembly. */
#ifdef __AVX512F__
#define PIBENCH_VECTOR_BYTES 64
#define PIBENCH_LANES 16
#else
#define PIBENCH_VECTOR_BYTES 32
#define PIBENCH_LANES 8
#endif

#define PIBENCH_VECTOR(bytes) __attribute__((vector_size(bytes)))
#define PIBENCH_ALIGNED __attribute__((aligned(PIBENCH_VECTOR_BYTES)))

/* A word for each lane. Doubles take two vectors to cover the lanes, so each goes with half of the words. */
typedef uint32_t pibench_words PIBENCH_VECTOR(PIBENCH_VECTOR_BYTES);
typedef int32_t pibench_ints PIBENCH_VECTOR(PIBENCH_VECTOR_BYTES);
typedef float pibench_floats PIBENCH_VECTOR(PIBENCH_VECTOR_BYTES);
typedef double pibench_doubles PIBENCH_VECTOR(PIBENCH_VECTOR_BYTES);
typedef uint64_t pibench_longs PIBENCH_VECTOR(PIBENCH_VECTOR_BYTES);
typedef int32_t pibench_half_ints PIBENCH_VECTOR(PIBENCH_VECTOR_BYTES / 2);
typedef float pibench_half_floats PIBENCH_VECTOR(PIBENCH_VECTOR_BYTES / 2);
typedef real pibench_reals PIBENCH_VECTOR(PIBENCH_VECTOR_BYTES);

/* One word or one real for each lane, in memory. */
typedef union {
    pibench_words all;
    pibench_half_ints halves[2];
    uint32_t lane[PIBENCH_LANES];
} pibench_word_row;

enum { PIBENCH_PARTS = sizeof(real) / sizeof(uint32_t) };
typedef union {
    pibench_reals parts[PIBENCH_PARTS];
    pibench_half_floats halves[2];
    real lane[PIBENCH_LANES];
} pibench_real_row;

/* gcc would copy the union in halves, and a whole vector cannot be read back from those without a stall. */
PIBENCH_INLINE void pibench_copy_row(pibench_real_row *to, const pibench_real_row *from) {
    for (int part = 0; part < PIBENCH_PARTS; part++) to->parts[part] = from->parts[part];
}

#define PIBENCH_PRAGMA(text) _Pragma(#text)
/* Before a loop whose turns are independent, and a multiple of the lanes in number. The compiler may take no
 * more turns at once than there are lanes, so none is ever left over for a scalar copy of the loop. */
#ifdef __clang__
/* clang knows libmvec's functions only up to 32 bytes. It must prove the turns independent itself: told to
 * assume so, it lets all lanes share one copy of a sampler's local array. */
#define PIBENCH_AT_ONCE (PIBENCH_DOUBLE || PIBENCH_EXP_IN_DOUBLE ? 4 : 8)
#define PIBENCH_ACROSS_LANES                                                                                 \
    PIBENCH_PRAGMA(clang loop vectorize(enable) vectorize_width(PIBENCH_AT_ONCE)                             \
                       interleave_count(PIBENCH_LANES / PIBENCH_AT_ONCE) unroll(disable))
#else
#define PIBENCH_ACROSS_WIDTH(lanes) PIBENCH_PRAGMA(omp simd safelen(lanes))
#define PIBENCH_ACROSS_LANES PIBENCH_ACROSS_WIDTH(PIBENCH_LANES)
#endif
/* Exempts a loop of pibench's own from the flags that unroll a sampler's, which saves time in compiling. */
#define PIBENCH_ROLLED PIBENCH_PRAGMA(GCC unroll 1)

PIBENCH_INLINE pibench_words pibench_all_words(uint32_t word) { return (pibench_words){0} + word; }

/* The products of `factor` and the low word of each long. */
PIBENCH_INLINE pibench_longs pibench_multiply_wide(pibench_longs x, uint32_t factor) {
    pibench_longs product;
    __asm__("vpmuludq %2, %1, %0" : "=v"(product) : "v"(x), "v"(pibench_all_words(factor)));
    return product;
}

/* a b + c with one rounding, in every math mode. */
PIBENCH_INLINE pibench_floats pibench_fuse(pibench_floats a, float b, float c) {
    __asm__("vfmadd213ps %2, %1, %0" : "+v"(a) : "v"(b - (pibench_floats){0}), "v"(c - (pibench_floats){0}));
    return a;
}

PIBENCH_INLINE pibench_reals pibench_roots(pibench_reals x) {
#if PIBENCH_DOUBLE
    __asm__("vsqrtpd %0, %0" : "+v"(x));
#else
    __asm__("vsqrtps %0, %0" : "+v"(x));
#endif
    return x;
}

/* Half of a row's words, exactly. AVX2 converts only signed words, so they are moved down by 2^31 first. */
PIBENCH_INLINE pibench_doubles pibench_as_doubles(pibench_half_ints words) {
    const pibench_half_ints lowered = words ^ INT32_MIN;
    pibench_doubles converted;
    __asm__("vcvtdq2pd %1, %0" : "=v"(converted) : "v"(lowered));
    return converted + 0x1p31;
}
