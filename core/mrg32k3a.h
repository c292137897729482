/* MRG32k3a: words 0 to 2 are the first component and words 3 to 5 the second, oldest first. */
#ifndef CORE_MRG32K3A_H
#define CORE_MRG32K3A_H

#include "core/state.h"

#define MRG_M1 4294967087u
#define MRG_M2 4294944443u
#define MRG_A12 1403580u
#define MRG_A13 810728u /* subtracted */
#define MRG_A21 527612u
#define MRG_A23 1370589u /* subtracted */
#define MRG_NORM 2.3283065498378288e-10
enum { MRG_STREAM_LOG2 = 76 };

/* A smaller number with the same residue, since 2^32 = 2^32 - m (mod m). */
INLINE uint64_t mrg_fold(uint64_t x, uint32_t m) {
    return (uint64_t)(uint32_t)(x >> 32) * (0 - m) + (uint32_t)x;
}

/* The residue of an x whose fold adds less than 2^31, and so is below 2m. Adding 2^32 - m to the fold
 * carries exactly when it is m or more, and then leaves it less m. */
INLINE uint32_t mrg_reduce(uint64_t x, uint32_t m) {
    const uint32_t added = ((uint32_t)(x >> 32) + 1) * (0 - m), sum = (uint32_t)x + added;
    return sum < added ? sum : sum + m;
}

INLINE bool mrg_is_stuck(rng_state s) { return !(s.w[0] | s.w[1] | s.w[2]) || !(s.w[3] | s.w[4] | s.w[5]); }

/* Returns the output, from 1 to MRG_M1. */
INLINE uint32_t mrg_next(rng_state *s) {
    /* Both sums are below 2^54, so a fold adds less than 2^30 to the first, but up to 2^37 to the second. */
    const uint64_t sum1 = (uint64_t)MRG_A12 * s->w[1] + (uint64_t)MRG_A13 * (MRG_M1 - s->w[0]);
    const uint64_t sum2 = (uint64_t)MRG_A21 * s->w[5] + (uint64_t)MRG_A23 * (MRG_M2 - s->w[3]);
    const uint32_t first = mrg_reduce(sum1, MRG_M1);
    const uint32_t second = mrg_reduce(mrg_fold(sum2, MRG_M2), MRG_M2);
    const rng_state next = {{s->w[1], s->w[2], first, s->w[4], s->w[5], second}};
    *s = next;
    return first - second + (first <= second ? MRG_M1 : 0);
}

#endif
