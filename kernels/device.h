/* What a card says of itself and of a launch. */
#ifndef KERNELS_DEVICE_H
#define KERNELS_DEVICE_H

#include "core/backend.h"

typedef struct {
    const void *code;
    uint32_t thread_shared_bytes; /* the dynamic shared memory that each thread needs */
} device_kernel;

/* Both act on the current device. */
bool device_describe_code(device_info *info, error *err);
bool device_describe_launch(const device_info *info, device_kernel kernel, const job *j, launch_info *launch,
                            error *err);

#endif
