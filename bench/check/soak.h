/* Loads one device for a while with all six pairs in turn, and checks every count. */
#ifndef BENCH_CHECK_SOAK_H
#define BENCH_CHECK_SOAK_H

#include "core/backend.h"

typedef struct {
    config configs[PAIR_COUNT];
    uint64_t hits[PAIR_COUNT]; /* from a replay on the CPU */
    double duration_s;
} soak_plan;

enum { SOAK_THIRDS = 3 }; /* of the time, which are tallied apart to show a device that slows */

typedef struct {
    uint64_t repeats[SOAK_THIRDS];
    double count_s[SOAK_THIRDS];
    uint64_t wrong, wrong_hits; /* how many repeats, and the last such count */
} pair_tally;

/* It has no pointers, so it can travel between ranks. */
typedef struct {
    device_info info;
    char host[64];
    pair_tally pairs[PAIR_COUNT];
    sensor_reading reading; /* the worst under load */
    error failure;
} soak_result;

/* A card that is missing, or whose driver is broken, has no UUID. */
static inline bool soak_device_was_found(const device_info *info) { return !info->gpu || *info->uuid; }

/* Is told of every piece that has finished, with the result so far. */
typedef struct {
    void (*progress)(void *data, const soak_result *so_far);
    void *data;
} soak_listener;

/* Adds to a result that has the device's info. */
void soak(backend *b, const soak_plan *plan, soak_listener listener, soak_result *result);

#endif
