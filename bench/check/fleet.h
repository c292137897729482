/* The devices of a check: those of this machine, or under MPI one for each rank. */
#ifndef BENCH_CHECK_FLEET_H
#define BENCH_CHECK_FLEET_H

#include "bench/check/worker.h"
#include "bench/devices/ranks.h"

/* Start it zeroed, and close it whatever the outcome. */
typedef struct {
    ranks *ranks;     /* NULL without MPI */
    worker **workers; /* without MPI */
    soak_result *results;
    size_t count;
} fleet;

/* What every rank must be started with. */
extern const rank_service fleet_service;

/* With no names it takes every GPU. Each member of a team is checked by itself. A device that is missing or
 * cannot be opened does not fail this, but has its failure in its result. */
bool fleet_open(fleet *f, const text_list *names, ranks *all, error *err);
/* Loads all at once. */
void fleet_soak(fleet *f, const soak_plan *for_cpu, const soak_plan *for_gpu);
void fleet_close(fleet *f);

#endif
