/* XORWOW: words 0 to 4 are a xorshift register, oldest first, and word 5 is a Weyl counter.
 * A jump holds 160 coefficients over GF(2) in words 0 to 4, and what it adds to the counter in word 5. */
#ifndef CORE_XORWOW_H
#define CORE_XORWOW_H

#include "core/state.h"

enum { XORWOW_WORDS = 5, XORWOW_BITS = 160, XORWOW_STREAM_LOG2 = 67 };
#define XORWOW_WEYL 362437u

INLINE rng_state xorwow_seed(uint64_t seed) {
    const uint32_t low = ((uint32_t)seed ^ 0xaad26b49u) * 1099087573u;
    const uint32_t high = ((uint32_t)(seed >> 32) ^ 0xf7dcefddu) * 2591861531u;
    const rng_state s = {{123456789u + low, 362436069u ^ low, 521288629u + high, 88675123u ^ high,
                          5783321u + low, 6615241u + low + high}};
    return s;
}

INLINE uint32_t xorwow_next(rng_state *s) {
    const uint32_t mixed = s->w[0] ^ (s->w[0] >> 2);
    const uint32_t entering = (mixed ^ (mixed + mixed)) ^ s->w[4] ^ (s->w[4] << 4);
    const rng_state next = {{s->w[1], s->w[2], s->w[3], s->w[4], entering, s->w[5] + XORWOW_WEYL}};
    *s = next;
    return next.w[4] + next.w[5];
}

INLINE rng_state xorwow_jump(rng_state s, const rng_jump *jump) {
    rng_state sum = {{0, 0, 0, 0, 0, s.w[5] + jump->w[5]}};
    for (int word = 0; word < XORWOW_WORDS; word++) {
        const uint32_t coefficients = jump->w[word];
        for (int bit = 0; bit < 32; bit++) {
            const uint32_t mask = 0 - (coefficients >> bit & 1);
            sum.w[0] ^= s.w[0] & mask;
            sum.w[1] ^= s.w[1] & mask;
            sum.w[2] ^= s.w[2] & mask;
            sum.w[3] ^= s.w[3] & mask;
            sum.w[4] ^= s.w[4] & mask;
            xorwow_next(&s);
        }
    }
    return sum;
}

#endif
