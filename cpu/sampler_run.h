/* Runs pieces of a user's sampler on the CPU's threads. */
#ifndef CPU_SAMPLER_RUN_H
#define CPU_SAMPLER_RUN_H

#include "core/backend.h"
#include "core/jump.h"

/* A compiled sampler gets up to this many streams at a time. */
enum { CPU_SAMPLER_BATCH = 64 };

/* Start `held` as NULL, and free it at the end. */
typedef struct {
    const jump_tables *tables;
    config config; /* with its threads filled in */
    sampler_function *function;
    stream_record *held; /* of the streams that the next piece continues */
} cpu_sampler;

/* Fills in the result's sums and threads. */
bool cpu_sampler_run(cpu_sampler *s, const piece_request *request, piece_result *result, error *err);

#endif
