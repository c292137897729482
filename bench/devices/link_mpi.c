#include "bench/devices/link.h"

#include "bench/devices/link_launcher.h"
#include "core/clock.h"
#include "cpu/host.h"

#include <mpi.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* A waiting rank spins through the short waits that are timed, and then sleeps, to leave its core to others.
 */
#define SPIN_S 0.05
enum { SLEEP_US = 100 };

/* Launchers end a job one of whose ranks has died. This is for a rank that hangs, which no error can reach.
 */
static void abort_job(double waited_s) {
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    fprintf(stderr, "pibench: rank %d waited %.0f s for another rank; look for a hung node\n", rank,
            waited_s);
    MPI_Abort(MPI_COMM_WORLD, STATUS_FAILED);
}

static void await(MPI_Request *request, double limit_s) {
    const double start_s = clock_now_s();
    for (;;) {
        int done;
        MPI_Test(request, &done, MPI_STATUS_IGNORE);
        if (done) return;
        const double waited_s = clock_now_s() - start_s;
        if (waited_s > limit_s) abort_job(waited_s);
        if (waited_s > SPIN_S)
            usleep(SLEEP_US);
        else
            sched_yield();
    }
}

void link_broadcast(void *bytes, size_t size, double limit_s) {
    MPI_Request request;
    MPI_Ibcast(bytes, (int)size, MPI_BYTE, 0, MPI_COMM_WORLD, &request);
    await(&request, limit_s);
}

void link_gather(const void *own, void *each, size_t size, double limit_s) {
    MPI_Request request;
    MPI_Igather(own, (int)size, MPI_BYTE, each, (int)size, MPI_BYTE, 0, MPI_COMM_WORLD, &request);
    await(&request, limit_s);
}

void link_add_words(const uint32_t *own, uint32_t *totals, size_t count, double limit_s) {
    MPI_Request request;
    MPI_Ireduce(own, totals, (int)count, MPI_UINT32_T, MPI_SUM, 0, MPI_COMM_WORLD, &request);
    await(&request, limit_s);
}

/* The ranks of the node whose affinity masks overlap this one's, itself included. */
static uint32_t count_sharing_cores(MPI_Comm node, int place, int neighbours) {
    cpu_set_t own = {0};
    cpu_set_t *masks = allocate((size_t)neighbours, sizeof own);
    sched_getaffinity(0, sizeof own, &own);
    MPI_Allgather(&own, sizeof own, MPI_BYTE, masks, sizeof own, MPI_BYTE, node);
    uint32_t sharing = 0;
    for (int i = 0; i < neighbours; i++) {
        CPU_AND(&masks[i], &masks[i], &own);
        if (i == place || CPU_COUNT(&masks[i])) sharing++;
    }
    free(masks);
    return sharing;
}

/* An MPI library that cannot talk to the launcher makes each task rank 0 of 1. Each would then count the
 * whole job and write one file. */
static bool check_launcher_agrees(int size, error *err) {
    launched_tasks tasks;
    if (size > 1 || !launcher_started_several(&tasks)) return true;
    return fail(err, STATUS_USAGE,
                "the launcher started several tasks (%s=%ld), but MPI sees only one; start them with srun "
                "--mpi=pmix (--mpi=pmi2 for MPICH), or with the mpirun of the MPI that built pibench-mpi",
                tasks.variable, tasks.count);
}

bool link_start(rank_seat *seat, error *err) {
    int provided, rank, size, place, neighbours;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (!check_launcher_agrees(size, err)) {
        MPI_Finalize();
        return false;
    }
    MPI_Comm node;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, rank, MPI_INFO_NULL, &node);
    MPI_Comm_rank(node, &place);
    MPI_Comm_size(node, &neighbours);
    /* Ranks whose masks overlap divide the cores, and all on a node divide its quota. */
    const uint32_t cores =
        host_cores_shared(count_sharing_cores(node, place, neighbours), (uint32_t)neighbours);
    MPI_Comm_free(&node);
    *seat = (rank_seat){(uint32_t)rank, (uint32_t)size, (uint32_t)place, cores};
    return true;
}

void link_finish(void) { MPI_Finalize(); }
