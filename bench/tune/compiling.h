/* Chooses what the compiler is told about a sampler: how far to unroll, and a cap on registers. */
#ifndef BENCH_TUNE_COMPILING_H
#define BENCH_TUNE_COMPILING_H

#include "bench/jobs/axis.h"
#include "bench/measure/precompile.h"

/* Lists the code that compiling_choose will try, so that it can be compiled in parallel beforehand. */
void compiling_list_variants(compile_list *list, backend *card, const config *c);

/* Times each variant of a sampler's kernel on a short job, and puts the quickest into `c`. A
 * configuration of pi is left as it is. `blocks` are those to be searched, if they were named, and
 * `points_per_s` is about how fast it runs. */
bool compiling_choose(backend *card, config *c, const axis *blocks, double points_per_s, error *err);

#endif
