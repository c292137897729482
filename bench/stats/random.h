/* Random numbers that order measurements and pick streams to replay. No point is drawn from them. */
#ifndef BENCH_STATS_RANDOM_H
#define BENCH_STATS_RANDOM_H

#include <stdint.h>

/* Any value will do as the first state. */
uint64_t random_next(uint64_t *state);

#endif
