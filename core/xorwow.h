/* XORWOW: words 0 to 4 are a xorshift register, oldest first, and word 5 is a Weyl counter. */
#ifndef CORE_XORWOW_H
#define CORE_XORWOW_H

#include "core/state.h"

enum { XORWOW_WORDS = 5, XORWOW_BITS = 160, XORWOW_STREAM_LOG2 = 67 };
#define XORWOW_WEYL 362437u

/* The oldest word is mixed with itself twice, and then with the newest, to make the word that enters. */
INLINE uint32_t xorwow_mix_once(uint32_t oldest) { return oldest ^ (oldest >> 2); }
INLINE uint32_t xorwow_mix_again(uint32_t mixed) { return mixed ^ (mixed + mixed); }
INLINE uint32_t xorwow_entering(uint32_t mixed_twice, uint32_t newest) {
    return mixed_twice ^ newest ^ (newest << 4);
}

INLINE uint32_t xorwow_next(rng_state *s) {
    const uint32_t entering = xorwow_entering(xorwow_mix_again(xorwow_mix_once(s->w[0])), s->w[4]);
    const rng_state next = {{s->w[1], s->w[2], s->w[3], s->w[4], entering, s->w[5] + XORWOW_WEYL}};
    *s = next;
    return next.w[4] + next.w[5];
}

#endif
