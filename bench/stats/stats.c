#include "bench/stats/stats.h"

#include "core/error.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void samples_add(samples *s, double value) {
    if (s->count < MAX_SAMPLES) s->at[s->count++] = value;
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

void stats_sort(double *values, size_t count) {
    if (count) qsort(values, count, sizeof *values, compare_doubles);
}

double stats_quantile(const double *sorted, size_t count, double fraction) {
    if (!count) return NAN;
    const double position = fraction * (double)(count - 1);
    const size_t below = (size_t)position;
    const double weight_above = position - (double)below;
    if (weight_above == 0) return sorted[below];
    return (1 - weight_above) * sorted[below] + weight_above * sorted[below + 1];
}

double stats_median(const double *values, size_t count) {
    if (!count) return NAN;
    double *sorted = allocate(count, sizeof *sorted);
    memcpy(sorted, values, count * sizeof *sorted);
    stats_sort(sorted, count);
    const double median = stats_quantile(sorted, count, 0.5);
    free(sorted);
    return median;
}

/* The largest k for which at most k of n samples fall below the median no more than 2.5% of the time. */
static size_t outside_interval(size_t n) {
    double term = pow(0.5, (double)n), tail = term;
    for (size_t k = 0;; k++) {
        term *= (double)(n - k) / (double)(k + 1);
        if ((tail += term) > 0.025) return k;
    }
}

interval samples_interval(const samples *s) {
    static const double student[] = {NAN, NAN, 12.706, 4.303, 3.182, 2.776};
    samples sorted = *s;
    const size_t n = s->count;
    stats_sort(sorted.at, n);
    const double median = stats_quantile(sorted.at, n, 0.5);
    if (n >= COUNT_OF(student))
        return (interval){median, sorted.at[outside_interval(n)], sorted.at[n - 1 - outside_interval(n)]};
    /* In logarithms, so that the lower end stays above zero. */
    double squares = 0;
    for (size_t i = 0; i < n; i++) squares += pow(log(s->at[i] / median), 2);
    const double factor = exp(student[n] * sqrt(squares / (double)(n * (n - 1))));
    return (interval){median, median / factor, median * factor};
}

double interval_spread(interval i) { return fmax((i.high - i.low) / (2 * i.median), 0); }

double interval_log_error(interval i) { return i.low > 0 ? fmax(log(i.high / i.low) / (2 * Z_95), 0) : 0; }

double stats_two_sided_z(double probability) {
    double low = 0, high = 10;
    while (high - low > 1e-6) {
        const double middle = (low + high) / 2;
        *(erfc(middle / M_SQRT2) > probability ? &low : &high) = middle;
    }
    return low;
}

bool stopping_rule_met(const stopping_rule *rule, const samples *s, double elapsed_s) {
    if (!s->count) return false;
    if (s->count >= rule->most || elapsed_s >= rule->cap_s) return true;
    return s->count >= rule->fewest && interval_spread(samples_interval(s)) <= rule->spread;
}

uint64_t random_next(uint64_t *state) {
    uint64_t z = *state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}
