/* What a command that measures sets up from its options, in this order: devices and samplers, a plan,
 * compiled code, and last the output, so that bad input touches no file. */
#ifndef BENCH_CLI_SETUP_H
#define BENCH_CLI_SETUP_H

#include "bench/cli/options.h"
#include "bench/devices/list.h"
#include "bench/jobs/plan.h"
#include "bench/measure/meter.h"
#include "bench/measure/precompile.h"
#include "bench/results/writer.h"
#include "bench/text/page.h"

typedef struct {
    const options *options;
    console notices;
    page page; /* for people: stdout, unless the CSV goes there */
    device_list devices;
    subject_list subjects;
    plan plan;
    meter *meter;
    writer out;
    results existing; /* with --resume */
} command_setup;

/* Catches signals, and opens nothing yet. Close it whatever the outcome. */
void setup_start(command_setup *s, const options *o);
/* `both_precisions` says what the samplers will run in if the options do not. */
bool setup_open(command_setup *s, ranks *all, default_devices otherwise, bool both_precisions, error *err);
bool setup_plan(command_setup *s, preset_id id, const axis *axes, error *err);
/* Compiles the plan's samplers, along with whatever is on the list, which it frees. */
bool setup_compile(command_setup *s, compile_list *list, error *err);
/* A NULL path discards the rows. */
bool setup_output(command_setup *s, const char *path, error *err);
/* Returns whether `err` is still clear. */
bool setup_close(command_setup *s, error *err);

#endif
