/* How the GPU's loop round a sampler is built. It follows from the sampler's profile: a pure function. */
#ifndef BENCH_SAMPLER_GPU_SHAPE_H
#define BENCH_SAMPLER_GPU_SHAPE_H

#include "core/backend.h"

/* Where the draws come from. Each form is a file in code/, which says why it suits its case. */
typedef enum {
    GPU_CURAND,
    GPU_XORWOW,
    GPU_XORWOW_STAGED,
    GPU_PHILOX_QUEUE,
    GPU_PHILOX_RING,
    GPU_MRG32K3A,
    GPU_MRG32K3A_FP64,
} gpu_generator;

typedef struct {
    gpu_generator generator;
    uint32_t group;       /* the samples in one turn of the loop; a power of two */
    uint32_t loop_unroll; /* for the sampler's own `for` loops; 0 leaves them to the compiler */
    bool aligned;         /* a group leaves no spare normal and no unused word */
    bool steps_apart;     /* each thread starts its next sample without waiting for its warp */
    bool extra_apart;     /* a longer stream draws its extra sample after the loop, which saves registers */
} gpu_shape;

/* Whether every sample draws so much that unrolling the loop over samples only makes the code larger. */
bool gpu_shape_is_long(const sampler_profile *profile);

/* The configuration's own choice, or else pibench's. 1 leaves loops to the compiler. For curand, only the
 * loop over samples is unrolled. */
uint32_t gpu_shape_unroll(const config *c);

gpu_shape gpu_shape_of(const config *c);

#endif
