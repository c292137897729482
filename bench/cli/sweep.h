/* What pibench sweep does, for pibench bench to do too. */
#ifndef BENCH_CLI_SWEEP_H
#define BENCH_CLI_SWEEP_H

#include "bench/cli/options.h"
#include "bench/devices/ranks.h"
#include "bench/jobs/presets.h"

/* `before_writing` is called once all input has been accepted, and may be NULL. */
bool sweep_into(const options *o, ranks *all, preset_id id, const char *path,
                bool (*before_writing)(const options *o, error *err), error *err);

#endif
