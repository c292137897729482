/* The devices that a command works on. */
#ifndef BENCH_DEVICES_LIST_H
#define BENCH_DEVICES_LIST_H

#include "bench/devices/ranks.h"
#include "bench/text/console.h"
#include "bench/text/text.h"

/* Start it zeroed, and close it whatever the outcome. */
typedef struct {
    backend **at;
    size_t count;
} device_list;

/* What a command takes when no device is named. On a machine with no GPU, each but the last is the CPU. */
typedef enum { FIRST_GPU, FIRST_GPU_AND_CPU, EACH_MODEL_AND_CPU, GPU_ALONE } default_devices;

typedef struct {
    const text_list *names;
    default_devices otherwise;
    ranks *ranks; /* NULL without MPI */
} device_request;

/* A device that is named twice is listed once. */
bool devices_open(device_list *list, const device_request *request, console *notices, error *err);
void devices_close(device_list *list);

/* The kinds that the list has, where a team with a GPU counts as a GPU. */
device_kinds devices_kinds(const device_list *list);

#endif
