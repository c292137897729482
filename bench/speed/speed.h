/* What pibench speed measures: the tuned kernels over their baselines. Each ratio's two sides are measured in
 * turns, in one run. */
#ifndef BENCH_SPEED_SPEED_H
#define BENCH_SPEED_SPEED_H

#include "bench/measure/meter.h"

/* A figure for each pair. One that was not measured is NAN. */
typedef struct {
    char *name;
    double of[PAIR_COUNT];
} speed_line;

/* Start it zeroed but for the first four, and free it whatever the outcome. */
typedef struct {
    meter *meter;
    backend *device;
    console *notices;
    uint64_t seed;
    bool in_millions; /* of points a second, where billions would read badly */
    speed_line *lines;
    size_t count;
    char *conclusion; /* in sentences, or NULL */
} speed_table;

/* `points` is the job for a GPU's counting. */
bool speed_of_pi(speed_table *t, uint64_t points, error *err);
/* The table ends with lines over all of the samplers. */
bool speed_of_samplers(speed_table *t, const user_sampler *const *samplers, size_t count, math_id math,
                       error *err);
void speed_table_free(speed_table *t);

/* Over the pairs that were measured. */
double speed_geometric_mean(const speed_line *line);

#endif
