/* The CPU kernels of each instruction set. Each counts a piece on the calling thread. */
#ifndef CPU_KERNELS_H
#define CPU_KERNELS_H

#include "core/backend.h"
#include "core/jump.h"

typedef struct {
    const jump_tables *tables;
    const job *job;
    piece piece;
    rng_state origin;      /* of the piece's first stream */
    uint32_t *stream_hits; /* added to, or NULL; other threads may be adding too */
} cpu_task;

/* Returns `hits`. */
INLINE uint32_t cpu_task_add(const cpu_task *task, uint32_t stream, uint32_t hits) {
    if (task->stream_hits) __atomic_fetch_add(&task->stream_hits[stream], hits, __ATOMIC_RELAXED);
    return hits;
}

typedef struct {
    uint64_t (*scalar)(const cpu_task *task);
    uint64_t (*tuned)(const cpu_task *task);
    uint32_t (*lanes)(rng_id rng); /* how many streams `tuned` draws at once */
} cpu_kernels;

/* NULL if this machine cannot run the instruction set. ISA_BEST is not one. */
const cpu_kernels *cpu_kernels_for(isa_id isa);
isa_id cpu_best_isa(void);

#define CPU_KERNELS_OF(isa)                                                                                  \
    uint64_t cpu_scalar_##isa(const cpu_task *task);                                                         \
    uint64_t cpu_tuned_##isa(const cpu_task *task);                                                          \
    uint32_t cpu_lanes_##isa(rng_id rng)
CPU_KERNELS_OF(avx512);
CPU_KERNELS_OF(avx2);
CPU_KERNELS_OF(neon);
CPU_KERNELS_OF(generic);

#endif
