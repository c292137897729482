/* What every command that measures sets up from its options: devices, a plan and an output. */
#ifndef BENCH_CLI_WORKBENCH_H
#define BENCH_CLI_WORKBENCH_H

#include "bench/cli/options.h"
#include "bench/measure/rig.h"
#include "bench/results/writer.h"
#include "bench/sweep/plan.h"
#include "bench/text/page.h"

typedef struct {
    rig rig;
    plan plan;
    writer out;
    results existing; /* with --resume */
    page page;        /* for people: stdout, unless the CSV goes there */
} workbench;

/* Close it whatever the outcome. */
bool workbench_open(workbench *w, const options *o, ranks *all, default_devices otherwise, error *err);
bool workbench_plan(workbench *w, preset_id preset, const axis *axes, error *err);
/* Comes last, so that bad input touches no file. A NULL path discards the rows. */
bool workbench_output(workbench *w, const options *o, const char *path, error *err);
/* Returns whether `err` is still clear. */
bool workbench_close(workbench *w, error *err);

#endif
