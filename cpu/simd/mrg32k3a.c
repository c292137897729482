/* MRG32k3a in doubles. A lane holds its residue less a centre, which adds a constant to the recurrence.
 * Every value below is an integer under 2^53 in size, so only the two roundings to nearest are inexact.
 *
 * Second component: the centre is (m - 1) / 2, so the nearest quotient leaves the true residue. sum / m is
 * at least 0.5/m from a tie, and the product with 1/m errs by at most 0.43/m. Without an FMA the product
 * is rounded as well, so the sum is first made small.
 *
 * First component: it matters only modulo m, so sum / 2^32 will do as the quotient. Values then stay
 * within 2^31 + 209 x 1.25e6 < 2.41e9, and sums within 5.4e15.
 *
 * The centres differ by one, so the difference of the components is the output less 1, modulo m1. Scaled
 * by 2^32 / m1, its low 32 bits are within 2 of output x MRG_NORM x 2^32: the word that the screen needs. */
#include "cpu/simd/lanes.h"

enum { VECTORS = VECTOR_BYTES == 64 ? 2 : 3, HALVES = 2 * VECTORS, ORDER = 3 };

#define CENTRE2 (((int64_t)MRG_M2 - 1) >> 1)
#define CENTRE1 (CENTRE2 + 1)
#define SHIFT1 ((double)(((int64_t)MRG_A12 - MRG_A13 - 1) * CENTRE1 % MRG_M1))
#define SHIFT2 ((double)(((int64_t)MRG_A21 - MRG_A23 - 1) * CENTRE2 % MRG_M2))
#define ROUNDER 0x1.8p52 /* adding it rounds to an integer, and leaves that in the low word */

INLINE doubles mad(doubles a, double b, doubles c) { return mad_doubles(a, all_doubles(b), c); }

INLINE doubles reduce_roughly(doubles sum, double m) {
    return mad(sum + ROUNDER * 0x1p32 - ROUNDER * 0x1p32, -m * 0x1p-32, sum);
}

INLINE doubles reduce(doubles sum, double m) {
    if (!FUSED) sum = reduce_roughly(sum, m);
    return mad(mad(sum, 1 / m, all_doubles(ROUNDER)) - ROUNDER, -m, sum);
}

INLINE words step(doubles *v) {
    const doubles first =
        reduce_roughly(mad(v[1], MRG_A12, mad(v[0], -(double)MRG_A13, all_doubles(SHIFT1))), MRG_M1);
    const doubles second =
        reduce(mad(v[5], MRG_A21, mad(v[3], -(double)MRG_A23, all_doubles(SHIFT2))), MRG_M2);
    v[0] = v[1], v[1] = v[2], v[2] = first, v[3] = v[4], v[4] = v[5], v[5] = second;
    return (words)mad(first - second, 0x1p32 / MRG_M1, all_doubles(ROUNDER));
}

INLINE void point(precision_id precision, doubles (*v)[STATE_WORDS], tally *t) {
    words x[HALVES], y[HALVES];
    UNROLLED (i, HALVES) x[i] = step(v[i]);
    UNROLLED (i, HALVES) y[i] = step(v[i]);
    UNROLLED (i, VECTORS)
        tally_test(&t[i], low_words(x[i + i], x[i + i + 1]), low_words(y[i + i], y[i + i + 1]),
                   screen_band(RNG_MRG32K3A, precision));
}

INLINE double centre(int k) { return k < ORDER ? CENTRE1 : CENTRE2; }

INLINE doubles load(words w, int k, int half) {
    return (doubles)widen(w, 0x43300000, half) - (0x1p52 + centre(k)); /* the high word of 2^52 */
}

INLINE words residue(doubles v, int k) {
    v += centre(k);
    const longs m = (longs)all_doubles(MRG_M1);
    if (k < ORDER) v += (doubles)((longs)(v < 0.0) & m) - (doubles)((longs)(v >= (double)MRG_M1) & m);
    return (words)(v + ROUNDER);
}

INLINE void screen(precision_id precision, const batch *from, batch *to, uint32_t points, tally *tallies) {
    doubles v[HALVES][STATE_WORDS];
    tally t[VECTORS];
    UNROLLED (i, HALVES) {
        t[i / 2] = tally_empty();
        UNROLLED (k, STATE_WORDS) v[i][k] = load(from->w[k].vector[i / 2], k, i % 2);
    }
    for (; points >= ORDER; points -= ORDER)
        UNROLLED (turn, ORDER) point(precision, v, t);
    for (; points; points--) point(precision, v, t);
    UNROLLED (i, VECTORS) {
        tallies[i] = t[i];
        UNROLLED (k, STATE_WORDS)
            to->w[k].vector[i] = low_words(residue(v[i + i][k], k), residue(v[i + i + 1][k], k));
    }
}

LANE_KERNEL(lanes_mrg32k3a, VECTORS, screen);
