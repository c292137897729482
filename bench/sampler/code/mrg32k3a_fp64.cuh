#include "core/mrg32k3a.h"

/* MRG32k3a on the FP64 pipe. A denormal double's low word is an integer, and every sum below is an integer
 * under 2^53, so only the quotients are inexact.
 *
 * A quotient is sum x c rounded down, where c is a double beside 1/m and |sum| |c - 1/m| < 1/m. So it can be
 * wrong only where m divides the sum. In the first component that leaves m for 0, which gives the same
 * output. In the second the sum is positive and c is above 1/m, so the quotient is right there too. */
struct pibench_generator {
    /* A value is multiplied as soon as a newer one displaces it, and waits as a term of a later sum. The
     * multiply takes the place of a copy between registers, which is needed where draws vary. */
    double first, second;   /* each component's newest value */
    double first_sum;       /* the whole sum of the next draw */
    double first_term;      /* one term of the sum after that */
    double second_terms[2]; /* one term of each of the next two sums */
};

PIBENCH_INLINE double pibench_denormal(uint32_t word) { return __hiloint2double(0, word); }

PIBENCH_INLINE void pibench_take_in(pibench_generator *g, double first, double second) {
    const double keeps_positive = __longlong_as_double((long long)MRG_A23 * MRG_M2);
    g->first_sum = fma(g->first, (double)MRG_A12, g->first_term);
    g->first_term = __dmul_rn(g->first, -(double)MRG_A13);
    g->first = first;
    g->second_terms[0] = g->second_terms[1];
    g->second_terms[1] = fma(g->second, -(double)MRG_A23, keeps_positive);
    g->second = second;
}

PIBENCH_INLINE void pibench_generator_load(pibench_generator *g, rng_state state, const sampler_args *,
                                           uint64_t) {
    *g = {};
    for (int i = 0; i < 3; i++)
        pibench_take_in(g, pibench_denormal(state.w[i]), pibench_denormal(state.w[3 + i]));
}

/* A term is a whole multiple of its factor, so the division is exact. */
PIBENCH_INLINE uint32_t pibench_value_in(double term, uint32_t factor) {
    return (uint64_t)__double_as_longlong(fabs(term)) / factor;
}

PIBENCH_INLINE rng_state pibench_generator_state(const pibench_generator *g) {
    rng_state state;
    state.w[2] = __double2loint(g->first);
    state.w[1] = pibench_value_in(g->first_term, MRG_A13);
    const double oldest_term = fma(pibench_denormal(state.w[1]), -(double)MRG_A12, g->first_sum);
    state.w[0] = pibench_value_in(oldest_term, MRG_A13);
    for (int i = 0; i < 3; i++)
        if (state.w[i] == MRG_M1) state.w[i] = 0;
    /* With keeps_positive, a term of the second component is MRG_A23 x (MRG_M2 - value). */
    for (int i = 0; i < 2; i++) state.w[3 + i] = MRG_M2 - pibench_value_in(g->second_terms[i], MRG_A23);
    state.w[5] = __double2loint(g->second);
    return state;
}

PIBENCH_INLINE uint32_t pibench_word(pibench_generator *g) {
    constexpr double m1 = MRG_M1, m2 = MRG_M2, above_reciprocal = 0x1.000059451f212p-32;
    const double second_sum = fma(g->second, (double)MRG_A21, g->second_terms[0]);
    const double first = fma(__dmul_rd(g->first_sum, 1 / m1), -m1, g->first_sum);
    const double second = fma(__dmul_rd(second_sum, above_reciprocal), -m2, second_sum);
    pibench_take_in(g, first, second);
    const uint32_t a = __double2loint(first), b = __double2loint(second);
    return a - b + (a <= b ? MRG_M1 : 0);
}

/* 2^52 + word, as a double, has the word as its low half. That spares a conversion. */
PIBENCH_INLINE double pibench_mrg_uniform(pibench_generator *g) {
    return fma(__hiloint2double(0x43300000, pibench_word(g)), MRG_NORM, -0x1p52 * MRG_NORM);
}
