/* What the C compiler shows of a sampler before it is run. */
#ifndef BENCH_SAMPLER_INSPECT_H
#define BENCH_SAMPLER_INSPECT_H

#include "bench/text/console.h"
#include "core/sampler.h"

typedef struct {
    /* It draws no normal, and calls no function that one library may round otherwise than another. */
    bool exact_operations;
    /* It both multiplies and adds, so one compiler may fuse what another does not. */
    bool may_be_fused;
} inspection;

/* Fails if the job's sampler does not compile. A float one that does double arithmetic gets a notice. */
bool sampler_inspect(const job *j, inspection *found, console *notices, error *err);

#endif
