/* Each word has a 64-bit lane to itself, with anything in the high half, so a round needs no blends.
 * The first two rounds are split as core/philox.h describes. */
#include "cpu/simd/lanes.h"

enum { VECTORS = VECTOR_BYTES == 64 ? 4 : 2, HALVES = 2 * VECTORS };

typedef struct {
    words a, b, c, d;
} blocks;

INLINE blocks next_round(blocks x, const words *key) {
    const words p = multiply_wide(x.a, PHILOX_M0), q = multiply_wide(x.c, PHILOX_M1);
    return (blocks){xor3(high_to_low(q), x.b, key[0]), q, xor3(high_to_low(p), x.d, key[1]), p};
}

/* A round of two halves, which leaves its words packed in one vector. */
INLINE blocks packing_round(const blocks *x, const words *key) {
    const words p0 = multiply_wide(x[0].a, PHILOX_M0), p1 = multiply_wide(x[1].a, PHILOX_M0);
    const words q0 = multiply_wide(x[0].c, PHILOX_M1), q1 = multiply_wide(x[1].c, PHILOX_M1);
    return (blocks){xor3(high_words(q0, q1), low_words(x[0].b, x[1].b), key[0]), low_words(q0, q1),
                    xor3(high_words(p0, p1), low_words(x[0].d, x[1].d), key[1]), low_words(p0, p1)};
}

INLINE void screen(precision_id precision, const batch *from, batch *to, uint32_t points, tally *tallies) {
    /* The second words of a double point are the last round's low products, which need no wide multiply. */
    const int packing = PHILOX_ROUNDS - (precision == PRECISION_DOUBLE ? 2 : 1);
    const uint32_t count = precision == PRECISION_DOUBLE ? points : points / 2;
    const float band = screen_band(RNG_PHILOX, precision);
    words keys[PHILOX_ROUNDS][2];
    UNROLLED (r, PHILOX_ROUNDS) {
        keys[r][0] = all_words(philox_key0(from->w[4].lane[0], r));
        keys[r][1] = all_words(philox_key1(from->w[5].lane[0], r));
    }
    blocks own[HALVES]; /* the stream's part of the first two rounds, with the third round's key in d */
    UNROLLED (i, HALVES) {
        const words q = multiply_wide(widen(from->w[2].vector[i / 2], 0, i % 2), PHILOX_M1);
        const words p =
            multiply_wide(xor3(high_to_low(q), all_words(from->w[1].lane[0]), keys[0][0]), PHILOX_M0);
        own[i] = (blocks){.a = q ^ keys[1][0], .c = high_to_low(p) ^ keys[1][1], .d = p ^ keys[2][1]};
    }
    tally t[VECTORS];
    UNROLLED (i, VECTORS) t[i] = tally_empty();

    const words mask = from->w[3].lane[0] ^ keys[0][1], none[2] = {{0}, {0}};
    words block = widen(from->w[0].vector[0], 0, 0);
    for (uint32_t n = 0; n < count; n++, block += 1) {
        const words p = multiply_wide(block, PHILOX_M0), q = multiply_wide(high_to_low(p) ^ mask, PHILOX_M1);
        blocks x[HALVES];
        UNROLLED (i, HALVES) {
            const blocks third = {own[i].a ^ high_to_low(q), q ^ keys[2][0], own[i].c ^ p, own[i].d};
            x[i] = next_round(third, none);
        }
        UNROLLED (r, packing)
            if (r > PHILOX_SEPARATE_ROUNDS)
                UNROLLED (i, HALVES) x[i] = next_round(x[i], keys[r]);
        UNROLLED (i, VECTORS) {
            const blocks y = packing_round(x + i + i, keys[packing]);
            if (precision == PRECISION_DOUBLE) {
                tally_test(&t[i], y.c * PHILOX_M1, y.a * PHILOX_M0, band);
            } else {
                tally_test(&t[i], y.a, y.b, band);
                tally_test(&t[i], y.c, y.d, band);
            }
        }
    }
    *to = *from;
    UNROLLED (i, VECTORS) {
        tallies[i] = t[i];
        to->w[0].vector[i] += count;
    }
}

LANE_KERNEL(lanes_philox, VECTORS, screen);
