/* MPI ranks as one back end. Rank 0 runs the command, and the others serve it. ranks_mpi.c provides this
 * in pibench-mpi, and ranks_none.c in pibench. */
#ifndef BENCH_CLUSTER_RANKS_H
#define BENCH_CLUSTER_RANKS_H

#include "bench/cluster/soak.h"
#include "bench/text/console.h"

typedef struct ranks ranks;

/* Returns true where the command should run. Without MPI `*all` is then NULL. On the other ranks it
 * returns false when rank 0 has finished, with no error. */
bool ranks_start(ranks **all, error *err);
void ranks_finish(ranks *all);

/* Each rank opens its own device of the kind named. Returns NULL on failure. */
backend *ranks_open(ranks *all, const char *name, console *notices, error *err);
/* The nodes that the first `count` ranks are on. */
uint32_t ranks_nodes(const ranks *all, uint32_t count);
/* Merges the sensors of the working ranks' cards into those given. */
void ranks_read_sensors(ranks *all, telemetry_reading *reading, bool *shared);
/* Soaks every rank's device at once. `results` has room for one a rank. */
void ranks_soak(ranks *all, const soak_plan *plan, soak_result *results);

#endif
