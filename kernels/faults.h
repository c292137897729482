#ifndef KERNELS_FAULTS_H
#define KERNELS_FAULTS_H

#include "core/error.h"

#include <cuda_runtime_api.h>

/* True on success. Otherwise records the cause and what to do next. */
bool cuda_ok(cudaError_t code, error *err);

#endif
