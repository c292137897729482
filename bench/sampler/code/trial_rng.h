/* The stream of a trial on the CPU. It is compiled into both pibench and the trial. */
#ifndef BENCH_SAMPLER_CODE_TRIAL_RNG_H
#define BENCH_SAMPLER_CODE_TRIAL_RNG_H

#include <stdint.h>

typedef struct {
    uint64_t state;
    uint64_t uniforms, normals, bits; /* the calls so far */
    uint64_t order;                   /* a hash of their order */
    char *initials;                   /* receives the initials of the first `room` calls */
    uint64_t room;
} pibench_trial_rng;

#endif
