/* Words of the `experiment` column that mean more than the name of a chart. */
#ifndef BENCH_RESULTS_EXPERIMENTS_H
#define BENCH_RESULTS_EXPERIMENTS_H

#define EXPERIMENT_CORE "bars"     /* the workloads that every preset measures on every machine */
#define EXPERIMENT_BEST "best"     /* a best launch, measured again */
#define EXPERIMENT_SEARCH "search" /* a launch that pibench tune tried */
#define EXPERIMENT_CHECK "check"   /* a row from pibench check */

#endif
