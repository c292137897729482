/* The GPU back end. gpu.c and device.c provide it where there is CUDA, and absent.c where there is not. */
#ifndef KERNELS_GPU_H
#define KERNELS_GPU_H

#include "core/backend.h"

typedef struct {
    uint32_t count;
    /* With a count of 0: */
    bool absent; /* there is no driver or no card, as opposed to one that cannot be used */
    error why;   /* what is wrong, and the remedy; STATUS_FAILED if the driver is broken */
} gpu_survey;

/* Makes no context. */
gpu_survey gpu_look(void);

/* Fills in what can be known without a context. */
bool gpu_describe(uint32_t index, device_info *info, error *err);

/* Returns NULL on failure. Any thread may use the result, one at a time. */
backend *gpu_open(uint32_t index, error *err);

#endif
