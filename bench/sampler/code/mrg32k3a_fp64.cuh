#include "core/mrg32k3a.h"

/* MRG32k3a on the FP64 pipe. A denormal double's low word is an integer, and every sum below is an integer
 * under 2^53, so only the quotients are inexact.
 *
 * A quotient is sum x c rounded down, where c is a double beside 1/m and |sum| |c - 1/m| < 1/m. So it can be
 * wrong only where m divides the sum. In the first component that leaves m for 0, which gives the same
 * output. In the second the sum is positive and c is above 1/m, so the quotient is right there too. */
struct pibench_generator {
    double first[3], second[3];
};

PIBENCH_INLINE double pibench_denormal(uint32_t word) { return __hiloint2double(0, word); }

PIBENCH_INLINE void pibench_generator_load(pibench_generator *g, rng_state state, const sampler_args *,
                                           uint64_t) {
    for (int i = 0; i < 3; i++) {
        g->first[i] = pibench_denormal(state.w[i]);
        g->second[i] = pibench_denormal(state.w[3 + i]);
    }
}

PIBENCH_INLINE rng_state pibench_generator_state(const pibench_generator *g) {
    rng_state state;
    for (int i = 0; i < 3; i++) {
        const uint32_t first = __double2loint(g->first[i]);
        state.w[i] = first == MRG_M1 ? 0 : first;
        state.w[3 + i] = __double2loint(g->second[i]);
    }
    return state;
}

PIBENCH_INLINE uint32_t pibench_word(pibench_generator *g) {
    constexpr double m1 = MRG_M1, m2 = MRG_M2, above_reciprocal = 0x1.000059451f212p-32;
    const double keeps_positive = __longlong_as_double((long long)MRG_A23 * MRG_M2);
    const double sum1 = fma(g->first[1], (double)MRG_A12, __dmul_rn(g->first[0], -(double)MRG_A13));
    const double sum2 =
        fma(g->second[2], (double)MRG_A21, fma(g->second[0], -(double)MRG_A23, keeps_positive));
    const double first = fma(__dmul_rd(sum1, 1 / m1), -m1, sum1);
    const double second = fma(__dmul_rd(sum2, above_reciprocal), -m2, sum2);
    *g = {{g->first[1], g->first[2], first}, {g->second[1], g->second[2], second}};
    const uint32_t a = __double2loint(first), b = __double2loint(second);
    return a - b + (a <= b ? MRG_M1 : 0);
}

/* 2^52 + word, as a double, has the word as its low half. That spares a conversion. */
PIBENCH_INLINE double pibench_mrg_uniform(pibench_generator *g) {
    return fma(__hiloint2double(0x43300000, pibench_word(g)), MRG_NORM, -0x1p52 * MRG_NORM);
}
