/* What pibench and a compiled sampler exchange. It is compiled into both, for the CPU and the GPU. */
#ifndef CORE_STREAM_RECORD_H
#define CORE_STREAM_RECORD_H

#include "core/state.h"

/* A float sampler's stream adds a run of this many samples in float, and then adds that to its sums in
 * double. So it hardly uses FP64, and no float sum grows long enough to lose a term. */
enum { SAMPLES_IN_RUN = 64 };

/* Where a stream stands. A sample's place in its stream cannot be computed, so a stream that is drawn in
 * several pieces goes on from its record. The sums are of deviations, (sample - centre) x scale. */
typedef struct __attribute__((aligned(16))) {
    double sum, squares;        /* of the finished runs */
    float run_sum, run_squares; /* of the unfinished run */
    uint32_t drawn;             /* the samples of the last piece */
    uint32_t has_spare;
    double spare;    /* the second normal of a pair, or 0 */
    rng_state state; /* for Philox, words 0 and 1 count the words drawn, and the rest are 0 */
} stream_record;

INLINE double record_sum(const stream_record *record) { return record->sum + record->run_sum; }
INLINE double record_squares(const stream_record *record) { return record->squares + record->run_squares; }

/* The one argument of a compiled sampler. The first five fields are a piece's (core/piece.h). */
typedef struct {
    uint64_t first_stream, first_point;
    uint32_t streams, points, longer;
    uint64_t seed;
    double centre, scale;
    stream_record *records; /* one for each stream; read unless the GPU starts it, and always written */
    const uint32_t *seeded; /* GPU: the streams' first states, in tiles as kernels/seeding.cuh leaves them */
    uint32_t keys[10][2];   /* GPU: Philox's round keys, which cost no registers here */
    volatile uint64_t *heartbeat; /* CPU: changed after each sample, so that an endless one shows */
} sampler_args;

#endif
