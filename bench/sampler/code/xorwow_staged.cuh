#include "bench/sampler/code/opaque.cuh"
#include "core/xorwow.h"

/* XORWOW for threads that draw at different paces. Each draw passes five words along. Where the compiler
 * cannot count the draws, it must copy each word to another register. Here a word changes at every stage of
 * its way, so the instruction that changes it does the copying too. The generator runs one word ahead, which
 * makes the output a stage as well. */
struct pibench_generator {
    /* The stages, in order of age. Of cuRAND's five words, the oldest has already gone into `ahead`. */
    uint32_t mixed_twice, mixed_once, plain;
    uint32_t output; /* the last draw: a word plus `weyl` */
    uint32_t ahead;  /* the next draw's word */
    uint32_t weyl;
};

PIBENCH_INLINE uint32_t pibench_mix_twice(uint32_t word) { return xorwow_mix_again(xorwow_mix_once(word)); }

PIBENCH_INLINE void pibench_generator_load(pibench_generator *g, rng_state state, const sampler_args *,
                                           uint64_t) {
    g->weyl = state.w[5];
    g->mixed_twice = pibench_mix_twice(state.w[1]);
    g->mixed_once = xorwow_mix_once(state.w[2]);
    g->plain = state.w[3];
    g->output = state.w[4] + g->weyl;
    g->ahead = xorwow_entering(pibench_mix_twice(state.w[0]), state.w[4]);
}

/* A mixed word is the word xor a shifted copy. Mixing it in the same way leaves the copy shifted twice as
 * far, and so on until the copy is gone. */
PIBENCH_INLINE uint32_t pibench_undo_mix_once(uint32_t word) {
    for (int shift = 2; shift < 32; shift *= 2) word ^= word >> shift;
    return word;
}

PIBENCH_INLINE uint32_t pibench_undo_mix_twice(uint32_t word) {
    for (int shift = 1; shift < 32; shift *= 2) word ^= word << shift;
    return pibench_undo_mix_once(word);
}

PIBENCH_INLINE rng_state pibench_generator_state(const pibench_generator *g) {
    const uint32_t newest = g->output - g->weyl;
    /* xorwow_entering only xors, so a second call undoes the one that made `ahead`. */
    const uint32_t oldest = pibench_undo_mix_twice(xorwow_entering(g->ahead, newest));
    return {{oldest, pibench_undo_mix_twice(g->mixed_twice), pibench_undo_mix_once(g->mixed_once), g->plain,
             newest, g->weyl}};
}

PIBENCH_INLINE uint32_t pibench_word(pibench_generator *g) {
    const pibench_generator before = *g;
    /* If the compiler saw through the stages, it would merge them and bring the copies back. */
    g->weyl = pibench_opaque(before.weyl + XORWOW_WEYL);
    g->mixed_twice = pibench_opaque(xorwow_mix_again(before.mixed_once));
    g->mixed_once = pibench_opaque(xorwow_mix_once(before.plain));
    g->plain = before.output - before.weyl;
    g->output = pibench_opaque(before.ahead + g->weyl);
    g->ahead = xorwow_entering(before.mixed_twice, before.ahead);
    return g->output;
}
