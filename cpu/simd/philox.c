/* A multiply takes the even lanes and then the odd ones, so gathering its results crosses the middle two
 * lanes of every four. Holding words a and b crossed, and c and d straight, lets each round undo that for
 * free. The first two rounds are split as core/philox.h describes. */
#include "cpu/simd/lanes.h"

enum { VECTORS = VECTOR_BYTES == 64 ? 6 : 4 };

typedef struct {
    words a, b, c, d;
} blocks;

typedef struct {
    words high, low;
} products;

INLINE products multiply(words x, uint32_t m) {
    const words even = multiply_wide(x, m), odd = multiply_wide(high_to_low(x), m);
    return (products){high_words(even, odd), low_words(even, odd)};
}

INLINE blocks next_round(blocks x, const words *key) {
    const products p = multiply(x.a, PHILOX_M0), q = multiply(x.c, PHILOX_M1);
    return (blocks){xor3(q.high, x.b, key[0]), q.low, xor3(p.high, x.d, key[1]), p.low};
}

INLINE void screen(precision_id precision, const batch *from, batch *to, uint32_t points, tally *tallies) {
    /* The second words of a double point are the last round's low products, which need no wide multiply. */
    const int rounds = PHILOX_ROUNDS - (precision == PRECISION_DOUBLE);
    const uint32_t count = precision == PRECISION_DOUBLE ? points : points / 2;
    const float band = screen_band(RNG_PHILOX, precision);
    words keys[PHILOX_ROUNDS][2];
    UNROLLED (r, PHILOX_ROUNDS) {
        keys[r][0] = all_words(philox_key0(from->w[4].lane[0], r));
        keys[r][1] = all_words(philox_key1(from->w[5].lane[0], r));
    }
    blocks own[VECTORS]; /* the stream's part of the first two rounds, with the third round's key in d */
    tally straight[VECTORS], crossed[VECTORS];
    UNROLLED (i, VECTORS) {
        const products q = multiply(from->w[2].vector[i], PHILOX_M1);
        const products p = multiply(xor3(q.high, all_words(from->w[1].lane[0]), keys[0][0]), PHILOX_M0);
        own[i] = (blocks){.a = q.low ^ keys[1][0], .c = p.high ^ keys[1][1], .d = p.low ^ keys[2][1]};
        straight[i] = crossed[i] = tally_empty();
    }

    const words mask = from->w[3].lane[0] ^ keys[0][1], none[2] = {{0}, {0}};
    words block = cross(from->w[0].vector[0]);
    for (uint32_t n = 0; n < count; n++, block += 1) {
        const products p = multiply(block, PHILOX_M0), q = multiply(p.high ^ mask, PHILOX_M1);
        blocks x[VECTORS];
        UNROLLED (i, VECTORS)
            x[i] =
                next_round((blocks){own[i].a ^ q.high, q.low ^ keys[2][0], own[i].c ^ p.low, own[i].d}, none);
        UNROLLED (r, rounds)
            if (r > PHILOX_SEPARATE_ROUNDS)
                UNROLLED (i, VECTORS) x[i] = next_round(x[i], keys[r]);
        UNROLLED (i, VECTORS) {
            if (precision == PRECISION_DOUBLE) {
                tally_test(&straight[i], x[i].c * PHILOX_M1, cross(x[i].a * PHILOX_M0), band);
            } else {
                tally_test(&crossed[i], x[i].a, x[i].b, band);
                tally_test(&straight[i], x[i].c, x[i].d, band);
            }
        }
    }
    *to = *from;
    UNROLLED (i, VECTORS) {
        tallies[i] = tally_join(straight[i], (tally){cross(crossed[i].misses), cross(crossed[i].closest)});
        to->w[0].vector[i] += count;
    }
}

LANE_KERNEL(lanes_philox, VECTORS, screen);
