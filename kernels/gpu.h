/* The GPU back end. gpu.c and device.c provide it where there is CUDA, and absent.c where there is not. */
#ifndef KERNELS_GPU_H
#define KERNELS_GPU_H

#include "core/backend.h"

/* Makes no context. When it returns 0, `why` says what is missing and how to get it. */
uint32_t gpu_count(error *why);

/* Fills in what can be known without a context. */
bool gpu_describe(uint32_t index, device_info *info, error *err);

/* Returns NULL on failure. Any thread may use the result, one at a time. */
backend *gpu_open(uint32_t index, error *err);

#endif
