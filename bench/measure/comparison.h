/* Judges a sampler's streams on a device against their replays on the CPU: pure functions. */
#ifndef BENCH_MEASURE_COMPARISON_H
#define BENCH_MEASURE_COMPARISON_H

#include "core/backend.h"

typedef struct {
    const sampler_profile *profile;
    precision_id precision;
    verified_id level;
    bool users_code; /* as opposed to the test of the draws */
    uint64_t compared, disagreeing;
    uint64_t first_disagreeing; /* the stream */
    uint64_t above, below;      /* streams whose sum on the device was clearly so */
} comparison;

comparison comparison_start(const config *c);
/* One stream over one piece of `samples` samples. Both sides started from `before`. */
void comparison_add(comparison *c, uint64_t stream, uint32_t samples, const stream_record *before,
                    const stream_record *device, const stream_record *replay);
/* Fails with STATUS_WRONG if the device has missed the level that the profile promised. */
bool comparison_judge(const comparison *c, error *err);

#endif
