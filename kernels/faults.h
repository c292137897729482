#ifndef KERNELS_FAULTS_H
#define KERNELS_FAULTS_H

#include "core/error.h"

#include <cuda_runtime_api.h>

/* True on success. Otherwise records the cause and what to do next. */
bool cuda_ok(cudaError_t code, error *err);
/* The same for the outcome of a user's code, which is the likelier cause of a crash than the card is. */
bool cuda_sampler_ok(cudaError_t code, error *err);

#endif
