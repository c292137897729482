/* The screen: a cheap float test that knows when a point is too near the circle to call.
 *
 * A tuned kernel takes one 32-bit word W for each coordinate, converts it to a float R, and computes
 *     margin = (1 + band) - Rx^2 - Ry^2        (all scaled by a power of two).
 * A negative margin is a miss, and one above 2 band is a hit. If any point of a chunk falls between,
 * the chunk is counted again by the exact rule of stream.h.
 *
 * Proof, in units of e = 2^-24, the spacing of floats just below 1. Let U be the exact rule's coordinate.
 *
 *   |R - W/2^32|   at most 1 e: one rounding in any direction, or a dropped low bit and a rounding to
 *                  nearest.
 *   |W/2^32 - U|   xorwow and philox floats: W is the word, and U is rounded twice: at most 1.01 e.
 *                  mrg32k3a: W/2^32 is within 210/2^32 of output x MRG_NORM (see each kernel), and a
 *                  float U is rounded once: at most 0.83 e + 0.5 e.
 *                  53-bit doubles: W is the second word, whose top 21 bits are U's: at most 8.01 e.
 *
 * So |R - U| <= d, with d = 2.33 e for 32-bit coordinates and 9.01 e for 53-bit ones. The two tests can
 * disagree only if one of them puts the point within the circle of radius 1 + 2^-16, where x + y < 1.415.
 * There the sums of squares differ by less than 2.83 d + 2 d^2: 6.6 e and 25.5 e. Rounding moves the
 * exact test by at most 1.5 e (0.5 e for y^2, and sums up to 1 + e round to 1), and the margin by at most
 * 2 e (1 e for the first difference, 0.5 e for each square where there is no FMA, and the last difference
 * is rounded relative to its own small size). The totals, 10.1 e and 29 e, are within the bands below. */
#ifndef CORE_SCREEN_H
#define CORE_SCREEN_H

#include "core/stream.h"

/* 1 + band is a float, since both bands are even multiples of e. */
INLINE float screen_band(rng_id rng, precision_id precision) {
    return stream_words_per_point(rng, precision) == 4 ? 32 * 0x1p-24f : 12 * 0x1p-24f;
}

#endif
