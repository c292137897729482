/* Finds out whether the CPU is shared, from how long our threads are ready to run but kept waiting. One
 * interruption can fill a short job, so the waiting is judged over a period, which may hold many jobs. */
#ifndef BENCH_MEASURE_SHARING_H
#define BENCH_MEASURE_SHARING_H

#include <stdbool.h>
#include <stdint.h>

#define SHARING_PERIOD_S 0.2

/* Start it zeroed. */
typedef struct {
    double (*read_waited_s)(void);     /* NULL, or a test's stand-in for the kernel's count */
    double start_s, waited_at_start_s; /* of the period in progress */
    double last_job_ended_s;
    bool judged, shared; /* by the last whole period */
} sharing_watch;

void sharing_before_job(sharing_watch *watch, double now_s);
/* Whether the job, which ran on `threads` of the device's `cores`, is to be flagged as shared. */
bool sharing_after_job(sharing_watch *watch, double now_s, uint32_t threads, uint32_t cores);

#endif
