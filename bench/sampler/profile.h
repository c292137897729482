/* Learns, on the CPU and before any device runs it, how a sampler is to be summed and verified. */
#ifndef BENCH_SAMPLER_PROFILE_H
#define BENCH_SAMPLER_PROFILE_H

#include "bench/text/console.h"
#include "core/sampler.h"

/* Fills in the sampler's profile for the precision. */
bool sampler_make_profile(user_sampler *s, precision_id precision, console *notices, error *err);

/* A power of ten that takes about half a second on two cores. */
uint64_t sampler_default_points(const sampler_profile *profile);

#endif
