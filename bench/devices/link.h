/* Messages between ranks. link_mpi.c provides them in pibench-mpi, and link_none.c stands in for it in
 * pibench. Every rank makes the same calls in the same order. Structs travel as bytes, so all ranks must run
 * the same build. A rank that has waited longer than a call's limit aborts the whole job. */
#ifndef BENCH_DEVICES_LINK_H
#define BENCH_DEVICES_LINK_H

#include "core/error.h"

#include <stdint.h>

/* Where a rank sits. */
typedef struct {
    uint32_t rank, ranks; /* `ranks` is 0 in a build without MPI */
    uint32_t place;       /* among the ranks of its node */
    uint32_t cores;       /* its share of the node's */
} rank_seat;

bool link_start(rank_seat *seat, error *err);
void link_finish(void);

/* From rank 0 to all. */
void link_broadcast(void *bytes, size_t size, double limit_s);
/* From all to rank 0, where `each` has room for one from every rank. */
void link_gather(const void *own, void *each, size_t size, double limit_s);
/* Adds every rank's words up into rank 0's `totals`. */
void link_add_words(const uint32_t *own, uint32_t *totals, size_t count, double limit_s);

#endif
