/* The exact rule: how a stream's words become points, and which points are hits.
 * Every sum with a product in it is spelt as an FMA, which leaves a compiler nothing to contract. */
#ifndef CORE_STREAM_H
#define CORE_STREAM_H

#include "core/job.h"
#include "core/mrg32k3a.h"
#include "core/philox.h"
#include "core/uniform.h"
#include "core/xorwow.h"

#include <math.h>

INLINE uint32_t hit_float(float x, float y) { return fmaf(x, x, y * y) <= 1; }
INLINE uint32_t hit_double(double x, double y) { return fma(x, x, y * y) <= 1; }

INLINE uint32_t hit_two_words(uint32_t x, uint32_t y) {
    return hit_float(uniform_float(x), uniform_float(y));
}
INLINE uint32_t hit_four_words(uint32_t x0, uint32_t x1, uint32_t y0, uint32_t y1) {
    return hit_double(uniform_double(x0, x1), uniform_double(y0, y1));
}
INLINE uint32_t hit_mrg_outputs(precision_id precision, uint32_t first, uint32_t second) {
    const double x = first * MRG_NORM, y = second * MRG_NORM;
    return precision == PRECISION_DOUBLE ? hit_double(x, y) : hit_float((float)x, (float)y);
}

INLINE uint32_t stream_words_per_point(rng_id rng, precision_id precision) {
    return precision == PRECISION_DOUBLE && rng != RNG_MRG32K3A ? 4 : 2;
}

INLINE uint32_t xorwow_point(precision_id precision, rng_state *s) {
    const uint32_t a = xorwow_next(s), b = xorwow_next(s);
    if (precision == PRECISION_FLOAT) return hit_two_words(a, b);
    const uint32_t c = xorwow_next(s), d = xorwow_next(s);
    return hit_four_words(a, b, c, d);
}

INLINE uint32_t mrg_point(precision_id precision, rng_state *s) {
    const uint32_t x = mrg_next(s), y = mrg_next(s);
    return hit_mrg_outputs(precision, x, y);
}

INLINE uint32_t philox_count(precision_id precision, rng_state *s, uint32_t points) {
    uint32_t hits = 0;
    for (uint32_t blocks = precision == PRECISION_DOUBLE ? points : points / 2; blocks; blocks--) {
        const philox_block x = philox_next(s);
        hits += precision == PRECISION_DOUBLE ? hit_four_words(x.a, x.b, x.c, x.d)
                                              : hit_two_words(x.a, x.b) + hit_two_words(x.c, x.d);
    }
    if (precision == PRECISION_FLOAT && points % 2) {
        const philox_block x = philox_next(s);
        hits += hit_two_words(x.a, x.b);
    }
    return hits;
}

/* Draws `points` points and returns the hits. The stream can go on afterwards if `points` is even. */
INLINE uint32_t stream_count(rng_id rng, precision_id precision, rng_state *s, uint32_t points) {
    if (rng == RNG_PHILOX) return philox_count(precision, s, points);
    uint32_t hits = 0;
    for (; points; points--) hits += rng == RNG_XORWOW ? xorwow_point(precision, s) : mrg_point(precision, s);
    return hits;
}

#endif
