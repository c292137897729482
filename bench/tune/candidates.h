/* The launches that a search may try, with the likeliest first. */
#ifndef BENCH_TUNE_CANDIDATES_H
#define BENCH_TUNE_CANDIDATES_H

#include "bench/jobs/axis.h"
#include "bench/tune/search.h"

/* The launches that people choose without tuning, which the winner is set against. */
enum { COMMON_OCCUPANCY, COMMON_1024_BY_256, COMMON_COUNT };

/* Start it zeroed, and free `at`. */
typedef struct {
    candidate *at;
    size_t count;
    size_t common[COMMON_COUNT];
} candidate_list;

/* An empty axis stands for the usual values. Blocks that the kernel cannot take are left out. */
bool candidates_list(candidate_list *list, backend *card, const config *c, const axis *grids,
                     const axis *blocks, error *err);

/* How the card would run blocks of this size. Fails with STATUS_UNFIT if the kernel cannot take them. */
bool candidates_describe_block(backend *card, const config *c, uint64_t block, launch_info *launch,
                               error *err);

#endif
