/* Loads one device for a while with all six pairs in turn, and checks every count. */
#ifndef BENCH_CLUSTER_SOAK_H
#define BENCH_CLUSTER_SOAK_H

#include "kernels/telemetry.h"

typedef struct {
    config configs[PAIR_COUNT];
    uint64_t hits[PAIR_COUNT]; /* from a replay on the CPU */
    double duration_s;
} soak_plan;

enum { SOAK_THIRDS = 3 };

/* It has no pointers, so it can travel between ranks. */
typedef struct {
    device_info info;
    char host[64], driver[80];
    struct {
        uint64_t repeats[SOAK_THIRDS];
        double count_s[SOAK_THIRDS];
        uint64_t wrong, wrong_hits; /* how many repeats, and the last such count */
    } pairs[PAIR_COUNT];
    telemetry_reading reading; /* under load: the last, or the last that was throttled */
    bool shared;
    error failure;
} soak_result;

void soak(backend *b, const soak_plan *plan, soak_result *result);

#endif
