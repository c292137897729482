/* Ratios of speed with their intervals: pure functions. docs/comparing.md gives the method. */
#ifndef BENCH_COMPARE_RATIO_H
#define BENCH_COMPARE_RATIO_H

#include "bench/results/dataset.h"

/* Two ok rows of one workload. */
typedef struct {
    const row *base, *other;
} match;

/* What a family of comparisons shares. */
typedef struct {
    double z;        /* of an interval that allows for their number */
    double widening; /* in logarithms: how much runs differ beyond their samples */
    double scatter;  /* the least standard error of one row's ratio, in logarithms */
} allowance;

allowance allowance_for(const source *base, const source *other, size_t comparisons, double scatter);

/* How much the ratios of one kernel and pair differ among themselves, as a standard deviation that outliers
 * do not move. The matches are in workload order. */
double ratio_scatter(const match *matches, size_t count);

/* The geometric mean of `other`'s speed over `base`'s. */
interval ratio_of(const match *matches, size_t count, allowance a);
/* "faster", "slower" or "no difference" */
const char *ratio_verdict(interval ratio);

#endif
