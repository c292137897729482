#include "cpu/simd/lanes.h"

enum { VECTORS = VECTOR_BYTES == 32 ? 2 : 3 };

INLINE words step(words *v) {
    const words mixed = v[0] ^ (v[0] >> 2), entering = xor3(v[4] << 4, v[4], mixed ^ (mixed + mixed));
    v[0] = v[1], v[1] = v[2], v[2] = v[3], v[3] = v[4]; /* clang would make a loop a memmove */
    return v[4] = entering;
}

/* The screen needs only the second word of a double. */
INLINE words coordinate(precision_id precision, words *v) {
    if (precision == PRECISION_DOUBLE) step(v);
    return step(v);
}

INLINE void point(precision_id precision, words (*v)[XORWOW_WORDS], words *counter, tally *t) {
    const uint32_t stride = XORWOW_WEYL * stream_words_per_point(RNG_XORWOW, precision) / 2;
    const words at_x = *counter + stride, at_y = at_x + stride;
    *counter = at_y;
    UNROLLED (i, VECTORS) {
        const words x = coordinate(precision, v[i]), y = coordinate(precision, v[i]);
        tally_test(&t[i], x + at_x, y + at_y, screen_band(RNG_XORWOW, precision));
    }
}

INLINE void screen(precision_id precision, const batch *from, batch *to, uint32_t points, tally *tallies) {
    words v[VECTORS][XORWOW_WORDS], counter = from->w[XORWOW_WORDS].vector[0];
    tally t[VECTORS];
    UNROLLED (i, VECTORS) {
        t[i] = tally_empty();
        UNROLLED (k, XORWOW_WORDS) v[i][k] = from->w[k].vector[i];
    }
    /* Five points bring the words back to their registers, so the rotation costs no moves. */
    for (; points >= XORWOW_WORDS; points -= XORWOW_WORDS)
        UNROLLED (turn, XORWOW_WORDS) point(precision, v, &counter, t);
    for (; points; points--) point(precision, v, &counter, t);
    UNROLLED (i, VECTORS) {
        tallies[i] = t[i];
        UNROLLED (k, XORWOW_WORDS) to->w[k].vector[i] = v[i][k];
        to->w[XORWOW_WORDS].vector[i] = counter;
    }
}

LANE_KERNEL(lanes_xorwow, VECTORS, screen);
