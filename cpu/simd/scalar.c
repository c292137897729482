/* The plain kernel: one stream after another, by the exact rule. It is compiled for each instruction set
 * only so that fma is an instruction wherever the machine has one. */
#include "cpu/simd/lanes.h"

uint32_t FOR_ISA(scalar_stream)(const job *j, rng_state *s, uint32_t points) {
    rng_state local = *s;
    uint32_t hits = 0;
#define COUNT_WITH(id, name)                                                                                 \
    if (j->rng == (id))                                                                                      \
        hits = j->precision == PRECISION_FLOAT ? stream_count(id, PRECISION_FLOAT, &local, points)           \
                                               : stream_count(id, PRECISION_DOUBLE, &local, points);
    GENERATORS(COUNT_WITH)
    *s = local;
    return hits;
}

uint64_t FOR_ISA(cpu_scalar)(const cpu_task *task) {
    rng_state start = task->origin;
    uint64_t hits = 0;
    for (uint32_t i = 0; i < task->piece.streams; i++) {
        rng_state s = start;
        hits += cpu_task_add(task, i,
                             FOR_ISA(scalar_stream)(task->job, &s, piece_stream_points(&task->piece, i)));
        start = jump_next_stream(task->tables, task->job->rng, start);
    }
    return hits;
}
