/* The commands. Each prints its results, and leaves its failure to main. */
#ifndef BENCH_CLI_COMMANDS_H
#define BENCH_CLI_COMMANDS_H

#include "bench/cli/options.h"
#include "bench/devices/ranks.h"

/* `all` is NULL without MPI. */
typedef bool command_function(const options *o, ranks *all, error *err);
command_function command_info, command_run, command_sweep, command_bench, command_report, command_compare,
    command_tune, command_check, command_speed, command_help;

typedef struct {
    const char *name, *operands;
    command_function *run;
    const char *summary, *details, *examples; /* the last has one a line */
} command_spec;

extern const command_spec command_specs[COMMAND_COUNT];

/* Returns COMMAND_COUNT, with an error, if there is none of that name. */
command_id command_find(const char *name, error *err);

/* Of one command, or of the program for COMMAND_COUNT. */
void help_print(command_id command);

#endif
