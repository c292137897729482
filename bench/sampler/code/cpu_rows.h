/* The draws of draws.h, from rows of words. Uniforms and bits have the same bits as there. Normals take
 * their logarithm, sine and cosine from glibc's libmvec, whose result in one lane depends on no other lane.
 */
enum {
    PIBENCH_UNIFORM_WORDS = PIBENCH_DOUBLE && !PIBENCH_MRG32K3A ? 2 : 1,
    PIBENCH_PAIR_WORDS = 2 * PIBENCH_UNIFORM_WORDS, /* for two normals */
};

#if PIBENCH_VECTOR_BYTES == 64 && PIBENCH_DOUBLE
#define PIBENCH_LIBMVEC(name) __asm__("_ZGVeN8v_" name)
#elif PIBENCH_VECTOR_BYTES == 64
#define PIBENCH_LIBMVEC(name) __asm__("_ZGVeN16v_" name "f")
#elif PIBENCH_DOUBLE
#define PIBENCH_LIBMVEC(name) __asm__("_ZGVdN4v_" name)
#else
#define PIBENCH_LIBMVEC(name) __asm__("_ZGVdN8v_" name "f")
#endif
pibench_reals pibench_logs(pibench_reals x) PIBENCH_LIBMVEC("log");
pibench_reals pibench_sines(pibench_reals x) PIBENCH_LIBMVEC("sin");
pibench_reals pibench_cosines(pibench_reals x) PIBENCH_LIBMVEC("cos");

PIBENCH_INLINE uint32_t pibench_bits_of(uint32_t word) {
    return PIBENCH_MRG32K3A ? (uint32_t)(word * 1.000000048662) : word;
}

PIBENCH_INLINE void pibench_row_of_bits(const pibench_word_row *restrict words,
                                        pibench_word_row *restrict out) {
    PIBENCH_ACROSS_LANES
    for (size_t lane = 0; lane < PIBENCH_LANES; lane++) out->lane[lane] = pibench_bits_of(words->lane[lane]);
}

/* But for MRG32k3a's, the products are exact, so it does not matter whether the compiler fuses them. */
PIBENCH_INLINE void pibench_row_of_uniforms(const pibench_word_row *words, pibench_real_row *out) {
#if PIBENCH_MRG32K3A && PIBENCH_DOUBLE
    for (int half = 0; half < 2; half++)
        out->parts[half] = pibench_as_doubles(words->halves[half]) * MRG_NORM;
#elif PIBENCH_MRG32K3A
    for (int half = 0; half < 2; half++)
        out->halves[half] =
            __builtin_convertvector(pibench_as_doubles(words->halves[half]) * MRG_NORM, pibench_half_floats);
#elif PIBENCH_DOUBLE
    const pibench_word_row low = {words[0].all ^ (words[1].all << 21)}, high = {words[1].all >> 11};
    for (int half = 0; half < 2; half++) {
        const pibench_doubles whole =
            pibench_as_doubles(high.halves[half]) * 0x1p32 + pibench_as_doubles(low.halves[half]);
        out->parts[half] = whole * 0x1p-53 + 0x1p-54;
    }
#else
    out->parts[0] = __builtin_convertvector(words->all, pibench_floats) * 0x1p-32f + 0x1p-33f;
#endif
}

/* In radians. */
PIBENCH_INLINE void pibench_row_of_angles(const pibench_word_row *words, pibench_real_row *out) {
#if PIBENCH_DOUBLE || PIBENCH_MRG32K3A
    pibench_row_of_uniforms(words, out);
    for (int part = 0; part < PIBENCH_PARTS; part++) out->parts[part] *= (real)(2 * M_PI);
#else
    const float step = 0x1p-32f * 6.2831855f;
    out->parts[0] = pibench_fuse(__builtin_convertvector(words->all, pibench_floats), step, step / 2);
#endif
}

PIBENCH_INLINE void pibench_rows_of_normals(const pibench_word_row *words, pibench_real_row *first,
                                            pibench_real_row *second) {
    pibench_real_row u, angles;
    pibench_row_of_uniforms(words, &u);
    pibench_row_of_angles(words + PIBENCH_UNIFORM_WORDS, &angles);
    for (int part = 0; part < PIBENCH_PARTS; part++) {
        const pibench_reals radii = pibench_roots(-2 * pibench_logs(u.parts[part]));
        first->parts[part] = radii * pibench_sines(angles.parts[part]);
        second->parts[part] = radii * pibench_cosines(angles.parts[part]);
    }
}
