/* How the GPU's loop round a sampler is built. It follows from the sampler's profile: a pure function. */
#ifndef BENCH_SAMPLER_GPU_SHAPE_H
#define BENCH_SAMPLER_GPU_SHAPE_H

#include "core/backend.h"

typedef struct {
    uint32_t group;       /* the samples in one turn of the loop; a power of two */
    uint32_t loop_unroll; /* for the sampler's own `for` loops; 0 leaves them to the compiler */
    bool aligned;         /* a group leaves no spare normal and no unused word */
    bool steps_apart;     /* each thread starts its next sample without waiting for its warp */
    bool fp64;            /* MRG32k3a runs on the FP64 pipe */
    bool ring;            /* Philox's words wait in shared memory, and a warp makes its blocks together */
    uint32_t thread_shared_bytes;
} gpu_shape;

/* The configuration's own choice, or else pibench's. 1 leaves loops to the compiler. */
uint32_t gpu_shape_unroll(const config *c);

gpu_shape gpu_shape_of(const config *c);

#endif
