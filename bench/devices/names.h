/* Device names: cpu, gpu, gpu:N, gpus, and teams joined with '+'. */
#ifndef BENCH_DEVICES_NAMES_H
#define BENCH_DEVICES_NAMES_H

#include "core/error.h"
#include "core/portable.h"

enum { MAX_MEMBERS = 64 };

/* The CPU, or one card. */
typedef struct {
    bool gpu;
    uint32_t index;
} device_address;

/* Start it zeroed. */
typedef struct {
    device_address at[MAX_MEMBERS];
    uint32_t count;
} address_list;

/* Whether the name is worth starting the GPU's driver for. */
bool name_mentions_gpu(const char *name);
/* Adds the devices that a name stands for, whether or not they are there. `gpus` stands for `gpu_count`
 * cards, and at least one. */
bool name_parse(const char *name, uint32_t gpu_count, address_list *into, error *err);

uint32_t addresses_count_cpus(const address_list *list);

#endif
