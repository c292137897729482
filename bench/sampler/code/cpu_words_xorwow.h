#include "core/xorwow.h"

PIBENCH_INLINE void pibench_make_words(pibench_table *t, uint64_t seed, uint32_t rows) {
    pibench_words a = t->start[0].all, b = t->start[1].all, c = t->start[2].all, d = t->start[3].all;
    pibench_words newest = t->start[4].all, weyl = t->start[5].all;
#pragma GCC unroll 5
    for (uint32_t row = 0; row < rows; row++) {
        const pibench_words mixed = a ^ (a >> 2);
        a = b;
        b = c;
        c = d;
        d = newest;
        newest = (mixed ^ (mixed + mixed) ^ newest) ^ (newest << 4);
        weyl += XORWOW_WEYL;
        t->rows[row].all = newest + weyl;
    }
}

/* A word, less the Weyl counter of its turn, is what entered the register. */
PIBENCH_INLINE void pibench_state_at(const pibench_table *t, uint32_t lane, uint32_t row, rng_state *state) {
    const uint32_t first_weyl = t->start[5].lane[lane];
#pragma GCC unroll 5
    for (uint32_t i = 0; i < XORWOW_WORDS; i++) {
        if (row + i < XORWOW_WORDS) {
            state->w[i] = t->start[row + i].lane[lane];
        } else {
            const uint32_t source = row + i - XORWOW_WORDS;
            state->w[i] = t->rows[source].lane[lane] - (first_weyl + (source + 1) * XORWOW_WEYL);
        }
    }
    state->w[5] = first_weyl + row * XORWOW_WEYL;
}
