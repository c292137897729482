/* A configuration in the words of a results file. */
#ifndef BENCH_JOBS_DESCRIBE_H
#define BENCH_JOBS_DESCRIBE_H

#include "bench/results/row.h"

/* What the configuration leaves to the device is filled in. The texts are the device's and the sampler's. */
config_key describe_as_key(const device_info *info, const config *c);
/* A row with the key's columns and the device's name, and no others. */
row describe_as_row(const device_info *info, const config *c);

#endif
