/* Says to a person what tuning found. */
#ifndef BENCH_TUNE_ADVICE_H
#define BENCH_TUNE_ADVICE_H

#include "bench/text/page.h"
#include "bench/tune/jobs.h"

/* One job of pi: the launch, what it gains, and why. A sampler's jobs wait for the table. */
void advice_write_job(const page *p, const tuning *t);
/* For each device, sampler and size: a sampler's table, and then the conclusion. */
void advice_write_conclusions(const page *p, const tuning_list *done);

/* Whether it is only there to be shown beside the same job's tuned kernel. */
bool advice_is_baseline(const tuning_list *done, const tuning *t);

#endif
