/* Measures and verifies one configuration. docs/measuring.md describes the method. */
#ifndef BENCH_MEASURE_MEASURE_H
#define BENCH_MEASURE_MEASURE_H

#include "bench/measure/drive.h"
#include "bench/measure/record.h"
#include "bench/stats/stats.h"

#define STAYS_WARM_S 0.5
#define EVENTS_MATTER_S 0.02 /* in a longer job, the gate and the events are lost in the wall time */

typedef struct {
    double cap_s;      /* for the samples */
    double once_s;     /* a job that takes longer is measured once, by the pass that verifies it */
    double deadline_s; /* if not 0, verifying gives up with STATUS_STOPPED once the clock is past it */
    bool energy;
} effort;

/* For a configuration that is not one of many in a budget. */
effort effort_default(const device_info *info);

/* Always makes a row. On failure the row has the status and the reason too. */
bool measure(rig *r, device *d, const config *c, const effort *e, row *w, error *err);

/* The whole job's rate on its first `points` points or so, in streams as long as the job's allow. */
bool measure_part(backend *b, const config *c, uint64_t points, double *points_per_s, error *err);

/* Repeats the counting for so long. Every repeat must give `hits`, or if that is UNKNOWN, what the first
 * gives. */
bool measure_keep_busy(driver *run, double seconds, uint64_t hits, error *err);

typedef struct {
    samples count, setup, total;
} timings;

/* `total` says whether the pass's wall time is a sample of the whole job. */
void timings_add(timings *t, const piece_result *result, bool total);
void timings_record(const timings *t, row *w);

/* How long measure takes for a job of this length, when its samples are steady. */
double measure_cost_s(const device_info *info, const effort *e, double job_s);

#endif
