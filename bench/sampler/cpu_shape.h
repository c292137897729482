/* Chooses the loop that runs a sampler on the CPU, and the sizes of its tables. */
#ifndef BENCH_SAMPLER_CPU_SHAPE_H
#define BENCH_SAMPLER_CPU_SHAPE_H

#include "bench/sampler/program.h"

typedef enum {
    CPU_LOOP_SCALAR,  /* one draw at a time */
    CPU_LOOP_BATCHES, /* draws in vectors, and one sample at a time */
    CPU_LOOP_LANES,   /* draws in vectors, and a sample in each lane; it needs the batches beside it */
} cpu_loop;

/* It depends on the configuration and the sampler's profile, and never on the job's size or cut. */
cpu_loop cpu_shape_choose_loop(const config *c);

/* Defines what the parts of a loop need to know of the sampler's draws. */
void cpu_shape_set_batches(program *p, const job *j);
void cpu_shape_set_lanes(program *p, const job *j);

#endif
