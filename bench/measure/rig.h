/* The devices that a command measures, and what measuring them shares. */
#ifndef BENCH_MEASURE_RIG_H
#define BENCH_MEASURE_RIG_H

#include "bench/cluster/ranks.h"
#include "bench/cluster/team.h"
#include "bench/measure/audit.h"
#include "bench/text/console.h"
#include "bench/text/text.h"
#include "kernels/telemetry.h"

typedef struct {
    backend *backend;
    telemetry *telemetry;            /* of a single card */
    telemetry *members[MAX_MEMBERS]; /* of a team's */
    double warm_until_s;             /* it counts as warm until the clock passes this */
    double drift;                    /* NAN if unknown */
    double shared_checked_s;
    bool shared, warned;
} device;

/* Start it zeroed but for `label` and `ranks`, and close it whatever the outcome. */
typedef struct {
    const char *label;
    ranks *ranks; /* NULL without MPI */
    device *devices;
    size_t count;
    auditor auditor;
    console console;
    text_list texts; /* of the rows made */
} rig;

/* What a command takes when no device is named. With no GPU, each but the last is the CPU. */
typedef enum { FIRST_GPU, FIRST_GPU_AND_CPU, EACH_MODEL_AND_CPU, EVERY_GPU, THE_GPU } default_devices;

bool rig_open(rig *r, const text_list *names, default_devices otherwise, bool verify_full, error *err);
/* Closes each device that has been named before. */
void rig_drop_repeats(rig *r);
void rig_close(rig *r);

#endif
