/* Runs a whole job on a back end, in pieces short enough for a watchdog and for Ctrl-C. */
#ifndef BENCH_MEASURE_DRIVER_H
#define BENCH_MEASURE_DRIVER_H

#include "bench/measure/answer.h"
#include "bench/text/console.h"

typedef struct {
    backend *backend;
    config config;
    launch_info launch;
    double points_per_s; /* as last seen; 0 before the first piece */
    bool answered;
    answer answer; /* from the first driver_checked_pass */
} driver;

/* Is shown each piece of a pass. Either function may be NULL. */
typedef struct {
    void (*before)(void *data, piece_request *request);
    bool (*after)(void *data, const piece_request *request, const piece_result *result, error *err);
    void *data;
} piece_observer;

/* One run through the job. Zeroed, it counts with event timing, from the states that the device still holds.
 */
typedef struct {
    bool fresh, wall_only;            /* as in piece_request */
    uint32_t end_points, most_points; /* as in piece_size */
    piece_observer observer;
    console *console;  /* shows the progress of a long job, or NULL */
    double deadline_s; /* if not 0, a pass that would end well after it fails with STATUS_OUT_OF_TIME */
} pass;

/* Prepares the back end, and launches the kernel once. */
bool driver_start(driver *d, backend *b, const config *c, error *err);
/* `sum` adds up the pieces' counts and times. A sampler's pieces must each have drawn all their samples, and
 * only finite ones. */
bool driver_pass(driver *d, const pass *p, piece_result *sum, error *err);
/* The same, but the first answer must be plausible, and each later one must repeat it. */
bool driver_checked_pass(driver *d, const pass *p, piece_result *sum, error *err);

#endif
