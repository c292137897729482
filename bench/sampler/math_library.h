/* The math functions that a sampler may call. They take and give `real`, whatever they are called with. */
#ifndef BENCH_SAMPLER_MATH_LIBRARY_H
#define BENCH_SAMPLER_MATH_LIBRARY_H

#include "core/job.h"

#include <stdio.h>

typedef enum {
    MATH_FOR_GPU,
    MATH_FOR_CPU,  /* needs code/cpu_min_max.h */
    MATH_FOR_TRIAL /* needs code/trial.h, which may disturb the results */
} math_target;

/* A macro for each function that the sampler's text names. */
void math_write_macros(FILE *out, const char *sampler_text, precision_id precision, math_target target);

/* Whether the library function of this name, in either precision, gives the same bits on every device. */
bool math_is_exact(const char *name, size_t length);

#endif
