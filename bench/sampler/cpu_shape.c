#include "bench/sampler/cpu_shape.h"

#include "bench/sampler/outline.h"

#include <math.h>

enum {
    TABLE_WORDS = 256,    /* for each lane; a table and the draws made from it then about fill the L1 cache */
    LEAST_OVERFLOW = 32,  /* words; fewer would not repay starting a table */
    RESERVED_SAMPLES = 2, /* a lane stops with the words of so many usual samples left, which few exceed */
};

/* Vectors need libmvec, which glibc has on x86-64 from 2.22, but on Arm only from 2.38. */
static bool has_vectors(isa_id isa) {
#ifdef __GLIBC__
    return isa == ISA_AVX2 || isa == ISA_AVX512;
#else
    return false;
#endif
}

static uint32_t words_in_uniform(const job *j) {
    return j->precision == PRECISION_DOUBLE && j->rng != RNG_MRG32K3A ? 2 : 1;
}

static uint32_t usual_words(const job *j) {
    return (uint32_t)fmin(ceil(job_profile(j)->draws * words_in_uniform(j)), TABLE_WORDS);
}

static bool uses_exp(const char *text) {
    return outline_uses_word(text, "exp") || outline_uses_word(text, "expf");
}

cpu_loop cpu_shape_choose_loop(const config *c) {
    if (c->kernel != KERNEL_TUNED || !has_vectors(c->isa)) return CPU_LOOP_SCALAR;
    return *job_profile(&c->job)->calls ? CPU_LOOP_LANES : CPU_LOOP_BATCHES;
}

void cpu_shape_set_batches(program *p, const job *j) {
    const uint32_t usual = usual_words(j);
    program_set(p, "TABLE_WORDS", TABLE_WORDS);
    program_set(p, "EXP_IN_DOUBLE", false);
    program_set(p, "USUAL_WORDS", usual);
    program_set(p, "RESERVED_WORDS", (uint32_t)min_u64((uint64_t)RESERVED_SAMPLES * usual, TABLE_WORDS / 2));
    program_set(p, "OVERFLOW_WORDS", (uint32_t)max_u64(usual, LEAST_OVERFLOW));
}

void cpu_shape_set_lanes(program *p, const job *j) {
    const sampler_profile *profile = job_profile(j);
    const uint32_t words = profile->bits + (profile->uniforms + profile->normals) * words_in_uniform(j);
    /* A power of two, so that turns fit a run of sums. */
    uint32_t turn = SAMPLES_IN_RUN;
    while (turn > 1 && turn * words > TABLE_WORDS) turn /= 2;
    fprintf(p->out, "#define PIBENCH_PLAN \"%s\"\n", profile->calls);
    program_set(p, "UNIFORMS", profile->uniforms);
    program_set(p, "NORMALS", profile->normals);
    program_set(p, "BITS", profile->bits);
    program_set(p, "TURN", turn);
    program_set(p, "EXP_IN_DOUBLE", j->math != MATH_FAST && uses_exp(j->sampler->text));
    /* The last normal of a turn may need a spare made with it. */
    program_set(p, "TABLE_WORDS", turn * words + words_in_uniform(j));
}
