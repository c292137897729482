/* Runs a whole job on a back end, in pieces short enough for a watchdog and for Ctrl-C. */
#ifndef BENCH_MEASURE_DRIVE_H
#define BENCH_MEASURE_DRIVE_H

#include "bench/measure/audit.h"
#include "bench/text/console.h"

typedef struct {
    backend *backend;
    config config;
    launch_info launch;
    double slice_s;      /* how long a piece should take */
    double points_per_s; /* as last seen; 0 before the first pass */
} driver;

/* Zeroed, a pass counts with event timing, from the states that the device may still hold. */
typedef struct {
    bool fresh, wall_only;
    auditor *auditor;  /* checks each piece, or NULL */
    console *console;  /* shows the running estimate, or NULL */
    double deadline_s; /* if not 0, the pass fails with STATUS_STOPPED once the clock is past it */
} pass;

/* Prepares the back end, and launches the kernel once. */
bool driver_start(driver *d, backend *b, const config *c, error *err);
/* `sum` adds up the pieces' hits and times. */
bool driver_pass(driver *d, const pass *p, piece_result *sum, error *err);

#endif
