/* XORWOW: words 0 to 4 are a xorshift register, oldest first, and word 5 is a Weyl counter. */
#ifndef CORE_XORWOW_H
#define CORE_XORWOW_H

#include "core/state.h"

enum { XORWOW_WORDS = 5, XORWOW_BITS = 160, XORWOW_STREAM_LOG2 = 67 };
#define XORWOW_WEYL 362437u

INLINE uint32_t xorwow_next(rng_state *s) {
    const uint32_t mixed = s->w[0] ^ (s->w[0] >> 2);
    const uint32_t entering = (mixed ^ (mixed + mixed)) ^ s->w[4] ^ (s->w[4] << 4);
    const rng_state next = {{s->w[1], s->w[2], s->w[3], s->w[4], entering, s->w[5] + XORWOW_WEYL}};
    *s = next;
    return next.w[4] + next.w[5];
}

#endif
