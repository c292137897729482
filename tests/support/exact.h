/* Checks of exactness that need no test library, so that they also run under emulation. Each prints what
 * differs, and returns how many cases passed, or 0 if any failed. */
#ifndef TESTS_SUPPORT_EXACT_H
#define TESTS_SUPPORT_EXACT_H

#include "core/backend.h"
#include "core/state.h"

/* A seeded xorshift* for choosing cases. */
uint64_t pick(uint64_t *state, uint64_t below);

/* Counts a job in pieces of about `piece_points`. UINT64_MAX if the device cannot take it. */
uint64_t count_job(backend *b, const config *c, uint64_t piece_points);

/* cuRAND's counts in tests/data, for the jobs of up to `most_points`. `how` gives all but the job. */
size_t check_known_counts(backend *b, config how, uint64_t most_points);

/* A tuned kernel's hits in one stream that starts from a given state. */
typedef uint32_t state_counter(const config *c, rng_state s, uint32_t points);
state_counter count_state_on_cpu, count_state_on_gpu;
/* Streams made to start with a point on or beside the circle, against the exact rule. */
size_t check_circle(state_counter *count, config how, int cases);

/* cuRAND's own headers, compiled for the host. Both are false and 0 without the toolkit. */
#ifdef __cplusplus
extern "C" {
#endif
bool oracle_exists(void);
uint32_t oracle_count(const job *j, uint64_t stream, uint64_t first_point, uint32_t points);
#ifdef __cplusplus
}
#endif

#endif
