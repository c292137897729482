/* Finds the sample that made a stream's sums NaN or infinite. */
#ifndef BENCH_MEASURE_SPOILED_H
#define BENCH_MEASURE_SPOILED_H

#include "core/backend.h"

/* Draws the stream again on the prepared back end, up to the end of `within`. It always fails, with a message
 * that names the sample. */
bool spoiled_explain(backend *b, const config *c, uint64_t stream, const piece *within, error *err);

#endif
