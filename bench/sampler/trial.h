/* Draws a sampler's first samples on the CPU: as they are, or disturbed as another device's rounding might.
 */
#ifndef BENCH_SAMPLER_TRIAL_H
#define BENCH_SAMPLER_TRIAL_H

#include "bench/sampler/code/trial_rng.h"
#include "core/sampler.h"

/* Enough to show a flip that spoils one stream in a hundred. */
enum { TRIAL_STREAMS = 256 };

typedef struct {
    double values[SAMPLES_IN_COMPARISON];
    pibench_trial_rng end;
} trial_stream;

typedef struct {
    trial_stream streams[TRIAL_STREAMS];
    uint32_t stream_count;
    bool fixed_draws;                 /* every sample made the same calls in the same order */
    pibench_trial_rng first;          /* the calls of the first sample */
    char initials[MOST_LISTED_CALLS]; /* of the first calls of the first stream */
    bool repeatable;                  /* drawing the first stream again gave the same */
    bool wrote_variable;              /* a static or global one, which threads would fight over */
    double seconds;
} sampler_trial;

/* It takes fewer streams of a sampler that draws very many numbers. */
bool trial_run(const job *j, sampler_trial *t, error *err);
/* The same streams. It fails if the disturbance makes the sampler crash or loop for ever. */
bool trial_run_disturbed(const job *j, const sampler_trial *undisturbed, sampler_trial *t, error *err);

uint64_t trial_count_draws(const pibench_trial_rng *r);

#endif
