/* Writes a configuration as one CUDA program that needs only nvcc. */
#ifndef BENCH_SAMPLER_STANDALONE_H
#define BENCH_SAMPLER_STANDALONE_H

#include "core/backend.h"

#include <stdio.h>

/* A sampler's has the very kernel that pibench runs. Pi's has the curand kernel. `capability` is like
 * "sm_90". */
void standalone_write(FILE *out, const config *c, const char *device_name, const char *capability);

#endif
