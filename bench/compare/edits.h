/* Compares two runs of a sampler by what they compute, and not only by their speed. */
#ifndef BENCH_COMPARE_EDITS_H
#define BENCH_COMPARE_EDITS_H

#include "bench/compare/changes.h"

sampler_edit edits_examine(const device_change *device);

/* What a ratio of the device is multiplied by, to be that of the speeds at which a given error is reached.
 * It is 1 unless the sampler was edited and still estimates the same thing. */
double edits_gain(const device_change *device);

/* Says that the text differs, whether the estimates agree, and how the time to reach a given error changed.
 * Writes nothing if the text is the same. */
void edits_write(const page *p, const device_change *device);

#endif
