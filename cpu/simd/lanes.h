/* A batch holds one generator state in each lane. A generator's file steps all lanes through the screen. */
#ifndef CPU_SIMD_LANES_H
#define CPU_SIMD_LANES_H

#include "core/screen.h"
#include "cpu/kernels.h"
#include "cpu/simd/vector.h"

#define PASTE(a, b) a##_##b
#define EXPAND_AND_PASTE(a, b) PASTE(a, b)
#define FOR_ISA(name) EXPAND_AND_PASTE(name, ISA)

enum { MAX_VECTORS = 6, MAX_LANES = MAX_VECTORS * WIDTH };

typedef union {
    words vector[MAX_VECTORS];
    uint32_t lane[MAX_LANES];
} lane_words;

/* Lanes may stand at different points of their streams, provided that those of one segment stand at the
 * same: then the generators can share what depends on the position among their vectors. */
typedef struct {
    lane_words w[STATE_WORDS];
} batch;

enum { SEGMENTS = WIDTH / 2 };
/* The lane of a segment's n-th stream. A segment is one 64-bit lane of every widened vector. */
INLINE uint32_t segment_lane(uint32_t segment, uint32_t n) {
    return n / 2 * WIDTH + segment / 2 * 4 + n % 2 * 2 + segment % 2;
}

/* The screen of core/screen.h, for one vector of lanes over one chunk. */
typedef struct {
    words misses, closest;
} tally;

/* The bits of the largest margin that is too close to call. Negative margins compare as larger. */
INLINE uint32_t tally_doubtful(float band) {
    const union {
        float value;
        uint32_t bits;
    } margin = {2 * band * ROUGH_ONE * ROUGH_ONE};
    return margin.bits;
}

INLINE tally tally_empty(void) { return (tally){all_words(0), all_words(UINT32_MAX)}; }

INLINE void tally_test(tally *t, words x_words, words y_words, float band) {
    const floats x = rough(x_words), y = rough(y_words),
                 outer = all_floats((1 + band) * ROUGH_ONE * ROUGH_ONE);
    const words margin = (words)(FUSED ? mad_floats(-x, x, mad_floats(-y, y, outer)) : outer - y * y - x * x);
    t->misses += margin >> 31;
    t->closest = least_up_to(t->closest, margin, tally_doubtful(band));
}

INLINE tally tally_join(tally a, tally b) {
    const words first = (words)(a.closest < b.closest);
    return (tally){a.misses + b.misses, (a.closest & first) | (b.closest & ~first)};
}

typedef struct {
    uint32_t vectors; /* enough independent work to hide latency, and few enough to stay in registers */
    /* Draws `points` points, a whole number of Philox blocks, in every lane. */
    void (*screen[PRECISION_COUNT])(const batch *from, batch *to, uint32_t points, tally *tallies);
} lane_kernel;

#define LANE_KERNEL(name, vectors, body)                                                                     \
    static void screen_float(const batch *from, batch *to, uint32_t points, tally *tallies) {                \
        body(PRECISION_FLOAT, from, to, points, tallies);                                                    \
    }                                                                                                        \
    static void screen_double(const batch *from, batch *to, uint32_t points, tally *tallies) {               \
        body(PRECISION_DOUBLE, from, to, points, tallies);                                                   \
    }                                                                                                        \
    const lane_kernel FOR_ISA(name) = {vectors, {screen_float, screen_double}}

extern const lane_kernel FOR_ISA(lanes_xorwow), FOR_ISA(lanes_philox), FOR_ISA(lanes_mrg32k3a);

/* stream_count for a generator chosen at run time. */
uint32_t FOR_ISA(scalar_stream)(const job *j, rng_state *s, uint32_t points);

#endif
