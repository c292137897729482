/* Proves that work was done, outside the timed region. Its failures have STATUS_WRONG. */
#ifndef BENCH_MEASURE_AUDIT_H
#define BENCH_MEASURE_AUDIT_H

#include "bench/results/row.h"

enum { AUDIT_REPLAY_POINTS = 8192 }; /* the longest piece whose sampled streams are replayed */

/* A point of philox float, seed 1234, stream 0, that is a miss by cuRAND and the hit rule, and a hit if the
 * FMA is left out or takes the other square. */
#define AUDIT_TELLING_POINT 662977276

typedef struct {
    backend *cpu;
    bool full; /* replay every stream of every piece */
    uint32_t *reported, *replayed;
    size_t room;
    void *counts; /* a search tree of each job's first count */
} auditor;

auditor auditor_new(bool full);
void auditor_free(auditor *a);

/* Where the device should put the piece's counts for each stream. */
uint32_t *auditor_room(auditor *a, const piece *p);
/* Checks that those counts add up to `hits`, and replays streams on the CPU with another kernel. */
bool audit_piece(auditor *a, const device_info *device, const config *c, const piece *p, uint64_t hits,
                 error *err);

/* The way to replay a device's configuration on the CPU, for many streams or for a few. */
config audit_replay_config(const device_info *device, const config *c, bool many);

/* Checks an ok row against the first that had the same job. */
bool audit_job(auditor *a, const row *w, error *err);
bool audit_estimate(const job *j, uint64_t hits, error *err);
bool audit_repeat(uint64_t hits, uint64_t first_hits, error *err);

#endif
