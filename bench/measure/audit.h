/* Proves that work was done, in passes that are never timed. Its findings have STATUS_WRONG.
 * docs/measuring.md describes the checks. */
#ifndef BENCH_MEASURE_AUDIT_H
#define BENCH_MEASURE_AUDIT_H

#include "bench/measure/driver.h"

typedef struct {
    backend *cpu;      /* on which streams are replayed */
    bool every_stream; /* and every point, not only a sample */
    console *console;  /* or NULL */
    double deadline_s; /* as for a pass; what was seen until then is still judged */
} audit;

/* How to replay a device's configuration on the CPU, for many streams or for a few. It is never by a kernel
 * that the device ran. */
config audit_replay_config(const device_info *device, const config *c, bool many_streams);

/* Runs the job once, afresh, and checks its pieces. `sum` has that pass's times, verification included. */
bool audit_job(const audit *a, driver *d, piece_result *sum, error *err);

/* Runs a piece of pi again, which a timed pass found to have `hits`, and checks it. */
bool audit_pi_piece(const audit *a, driver *d, const piece *p, uint64_t hits, error *err);

/* Checks the draws that a sampler's configuration gets, apart from the sampler's own arithmetic. It leaves
 * the back end prepared for something else. */
bool audit_draws(const audit *a, backend *b, const config *c, error *err);

/* A point of philox float, seed 1234, stream 0, that is a miss by cuRAND and the hit rule, and a hit if the
 * FMA is left out or takes the other square. */
#define AUDIT_TELLING_POINT 662977276

/* audit_job for each kind of job. */
bool audit_pi(const audit *a, driver *d, piece_result *sum, error *err);
bool audit_sampler(const audit *a, driver *d, piece_result *sum, error *err);

#endif
