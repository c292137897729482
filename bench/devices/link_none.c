#include "bench/devices/link.h"

#include "bench/devices/link_launcher.h"

#include <stdlib.h>

/* Under a launcher every process would take itself for rank 0, count the whole job and write one file. */
bool link_start(rank_seat *seat, error *err) {
    *seat = (rank_seat){0};
    launched_tasks tasks;
    if (!launcher_started_several(&tasks)) return true;
    return fail(
        err, STATUS_USAGE,
        "this build has no MPI, but is one of several ranks (%s=%ld); run make mpi, and start pibench-mpi",
        tasks.variable, tasks.count);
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
