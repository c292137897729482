/* Device names: cpu, gpu, gpu:N, gpus, and teams joined with '+'. */
#ifndef BENCH_CLUSTER_OPEN_H
#define BENCH_CLUSTER_OPEN_H

#include "bench/text/text.h"
#include "core/backend.h"

/* The single devices that a name stands for, each "cpu" or "gpu:N". Fails if one is not there. */
bool open_members(const char *name, text_list *members, error *err);

/* `cores` are divided among the CPU members. Returns NULL on failure. */
backend *open_device(const char *name, uint32_t cores, error *err);

#endif
