#include "bench/cluster/ranks.h"

#include <stdlib.h>

/* Under a launcher every process would take itself for rank 0, count the whole job and write one file. */
bool ranks_start(ranks **all, error *err) {
    static const char *const sizes[] = {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"};
    *all = NULL;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const char *size = getenv(sizes[i]);
        if (size && strtol(size, NULL, 10) > 1)
            return fail(
                err, STATUS_USAGE,
                "this build has no MPI, but is one of several ranks (%s=%s); run make mpi, and start pibench-mpi",
                sizes[i], size);
    }
    return true;
}

void ranks_finish(ranks *all) { (void)all; }

/* The rest take a `ranks`, of which this build never makes one. */
backend *ranks_open(ranks *all, const char *name, console *notices, error *err) {
    (void)all, (void)name, (void)notices, (void)err;
    abort();
}

uint32_t ranks_nodes(const ranks *all, uint32_t count) {
    (void)all, (void)count;
    abort();
}

void ranks_read_sensors(ranks *all, telemetry_reading *reading, bool *shared) {
    (void)all, (void)reading, (void)shared;
    abort();
}

void ranks_soak(ranks *all, const soak_plan *plan, soak_result *results) {
    (void)all, (void)plan, (void)results;
    abort();
}
