/* What tells one configuration from another. docs/columns.md describes the keys. */
#ifndef BENCH_RESULTS_KEY_H
#define BENCH_RESULTS_KEY_H

#include "core/job.h"

/* It owns none of its texts. Each field has the value of the column of its name. */
typedef struct {
    const char *sampler, *defines, *math;
    int kernel, rng, precision;
    uint64_t points, seed, grid, block, threads, ranks;
    const char *isa, *device;
} config_key;

/* Each of these orders refines the one before it. */

/* By sampler, definitions and math: what is computed. */
int key_order_model(const config_key *a, const config_key *b);
/* Then by kernel, generator, precision and points. Different hardware is compared by workload. */
int key_order_workload(const config_key *a, const config_key *b);
/* Then by all else but the device. The same hardware is compared by setup. */
int key_order_setup(const config_key *a, const config_key *b);
/* Then by device. A sweep writes each configuration once. */
int key_order_configuration(const config_key *a, const config_key *b);

#endif
