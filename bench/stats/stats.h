/* Statistics and the stopping rule: pure functions. */
#ifndef BENCH_STATS_STATS_H
#define BENCH_STATS_STATS_H

#include "bench/stats/random.h"
#include "core/portable.h"

/* A median and its 95% interval. */
typedef struct {
    double median, low, high;
} interval;

enum { MAX_SAMPLES = 32 };
#define Z_95 1.96 /* standard errors on each side of a 95% interval */
/* A row whose interval spreads wider than this is noisy. */
#define NOISY_GPU 0.02
#define NOISY_CPU 0.05

typedef struct {
    double at[MAX_SAMPLES];
    size_t count;
} samples;

/* Ignores what does not fit. */
void samples_add(samples *s, double value);
/* From six samples on, the interval is between order statistics, which assumes no distribution. Below that
 * it is Student's. One sample has no interval, and none has no median. */
interval samples_interval(const samples *s);

/* From the least up. */
void stats_sort(double *values, size_t count);
/* The value `fraction` of the way through sorted values, interpolated between two. NAN if there are none. */
double stats_quantile(const double *sorted, size_t count, double fraction);
/* The values may be in any order, and are left in it. NAN if there are none. */
double stats_median(const double *values, size_t count);
/* Of two middle values it takes the higher, so that slow devices up to half of all cannot hide each other. */
double stats_higher_median(const double *values, size_t count);
/* -1, 0 or 1, for sorting. NAN equals everything. */
int stats_order(double a, double b);
/* Half the interval's width over the median, or 0 if it is unknown. */
double interval_spread(interval i);
/* The standard error of the median's logarithm, or 0 if it is unknown. */
double interval_log_error(interval i);
/* The z beyond which a standard normal lies, on either side, with this probability. */
double stats_two_sided_z(double probability);

typedef struct {
    size_t fewest, most; /* samples */
    double spread;       /* that is tight enough */
    double cap_s;        /* overrides `fewest` */
} stopping_rule;

/* Whether there are enough samples. One is always needed. */
bool stopping_rule_met(const stopping_rule *rule, const samples *s, double elapsed_s);

#endif
