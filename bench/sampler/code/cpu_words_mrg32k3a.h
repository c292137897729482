#include "core/mrg32k3a.h"

/* MRG32k3a in doubles. Every product and sum is an integer under 7.1e15 in size, and so exact, fused or not.
 * Taking the nearest multiple of m from a sum leaves at most m / 2 + 2 in size, which fits a signed word. */
PIBENCH_INLINE pibench_doubles pibench_nearest_residue(pibench_doubles sum, double m) {
    const double rounder = 0x1.8p52; /* adding it rounds to an integer */
    const pibench_doubles quotient = (sum * (1 / m) + rounder) - rounder;
    return sum - quotient * m;
}

/* The last three terms of each component, oldest first, for half of the lanes. */
typedef struct {
    pibench_doubles w[STATE_WORDS];
} pibench_mrg_half;

PIBENCH_INLINE void pibench_mrg_step(pibench_mrg_half *s, pibench_half_ints *first,
                                     pibench_half_ints *second) {
    const pibench_doubles x = pibench_nearest_residue(s->w[1] * MRG_A12 - s->w[0] * MRG_A13, MRG_M1);
    const pibench_doubles y = pibench_nearest_residue(s->w[5] * MRG_A21 - s->w[3] * MRG_A23, MRG_M2);
    *s = (pibench_mrg_half){{s->w[1], s->w[2], x, s->w[4], s->w[5], y}};
    *first = __builtin_convertvector(x, pibench_half_ints);
    *second = __builtin_convertvector(y, pibench_half_ints);
}

PIBENCH_INLINE pibench_words pibench_least_residue(pibench_words nearest, uint32_t m) {
    return nearest + ((pibench_words)((pibench_ints)nearest < 0) & m);
}

PIBENCH_INLINE void pibench_make_words(pibench_table *t, uint64_t seed, uint32_t rows) {
    pibench_word_row *first = t->components[0] + 3, *second = t->components[1] + 3;
    pibench_mrg_half low, high;
#pragma GCC unroll 6
    for (int i = 0; i < STATE_WORDS; i++) {
        t->components[i / 3][i % 3].all = t->start[i].all;
        low.w[i] = pibench_as_doubles(t->start[i].halves[0]);
        high.w[i] = pibench_as_doubles(t->start[i].halves[1]);
    }
#pragma GCC unroll 3
    for (uint32_t row = 0; row < rows; row++) {
        pibench_mrg_step(&low, &first[row].halves[0], &second[row].halves[0]);
        pibench_mrg_step(&high, &first[row].halves[1], &second[row].halves[1]);
    }
    PIBENCH_ROLLED
    for (uint32_t row = 0; row < rows; row++) {
        const pibench_words x = pibench_least_residue(first[row].all, MRG_M1);
        const pibench_words y = pibench_least_residue(second[row].all, MRG_M2);
        first[row].all = x;
        second[row].all = y;
        t->rows[row].all = x - y + ((pibench_words)(x <= y) & MRG_M1);
    }
}

PIBENCH_INLINE void pibench_state_at(const pibench_table *t, uint32_t lane, uint32_t row, rng_state *state) {
#pragma GCC unroll 6
    for (int i = 0; i < STATE_WORDS; i++) state->w[i] = t->components[i / 3][row + i % 3].lane[lane];
}
