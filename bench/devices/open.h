/* Opens a device or a team in this process. */
#ifndef BENCH_DEVICES_OPEN_H
#define BENCH_DEVICES_OPEN_H

#include "bench/devices/names.h"
#include "kernels/gpu.h"

/* Fails unless the card is there. */
bool device_check_present(const gpu_survey *gpus, uint32_t index, error *err);

/* `cores` are divided among the CPU members. Returns NULL on failure. */
backend *device_open(const char *name, uint32_t cores, error *err);

#endif
