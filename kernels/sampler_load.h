/* Loads a sampler's compiled code onto the cards. The tests' simulated cards have their own version. */
#ifndef KERNELS_SAMPLER_LOAD_H
#define KERNELS_SAMPLER_LOAD_H

#include "core/backend.h"

/* Returns a kernel for the runtime's functions, or NULL. The driver keeps it until the program ends. */
const void *sampler_load(const config *c, const sampler_gpu_code *code, error *err);

#endif
