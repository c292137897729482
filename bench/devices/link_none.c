#include "bench/devices/link.h"

#include "core/portable.h"

#include <stdlib.h>

/* Under a launcher every process would take itself for rank 0, count the whole job and write one file. */
bool link_start(rank_seat *seat, error *err) {
    static const char *const size_variables[] = {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"};
    *seat = (rank_seat){0};
    for (size_t i = 0; i < COUNT_OF(size_variables); i++) {
        const char *size = getenv(size_variables[i]);
        if (size && strtol(size, NULL, 10) > 1)
            return fail(
                err, STATUS_USAGE,
                "this build has no MPI, but is one of several ranks (%s=%s); run make mpi, and start pibench-mpi",
                size_variables[i], size);
    }
    return true;
}

/* With no ranks, nothing calls the rest. */
void link_finish(void) { abort(); }

void link_broadcast(void *bytes, size_t size, double limit_s) {
    (void)bytes, (void)size, (void)limit_s;
    abort();
}

void link_gather(const void *own, void *each, size_t size, double limit_s) {
    (void)own, (void)each, (void)size, (void)limit_s;
    abort();
}

void link_add_words(const uint32_t *own, uint32_t *totals, size_t count, double limit_s) {
    (void)own, (void)totals, (void)count, (void)limit_s;
    abort();
}
