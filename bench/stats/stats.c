#include "bench/stats/stats.h"

#include "core/error.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TAIL_95 0.025  /* the chance on each side of a 95% interval */
#define LARGEST_Z 10.0 /* beyond it lies a chance of 1e-23 */
#define Z_TOLERANCE 1e-6

/* Student's t for a 95% interval, by the number of samples. */
static const double student_95[] = {NAN, NAN, 12.706, 4.303, 3.182, 2.776};

void samples_add(samples *s, double value) {
    if (s->count == MAX_SAMPLES) return;
    s->at[s->count] = value;
    s->count++;
}

int stats_order(double a, double b) {
    if (a < b) return -1;
    return a > b ? 1 : 0;
}

static int compare_doubles(const void *a, const void *b) {
    return stats_order(*(const double *)a, *(const double *)b);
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

/* The caller frees it. */
static double *sorted_copy(const double *values, size_t count) {
    double *sorted = allocate(count, sizeof *sorted);
    memcpy(sorted, values, count * sizeof *sorted);
    stats_sort(sorted, count);
    return sorted;
}

double stats_median(const double *values, size_t count) {
    if (!count) return NAN;
    double *sorted = sorted_copy(values, count);
    const double median = stats_quantile(sorted, count, 0.5);
    free(sorted);
    return median;
}

double stats_higher_median(const double *values, size_t count) {
    if (!count) return NAN;
    double *sorted = sorted_copy(values, count);
    const double median = sorted[count / 2];
    free(sorted);
    return median;
}

/* How many samples lie outside the interval on each side: the largest k such that k or fewer of `count` fall
 * below the true median with a chance of at most TAIL_95. That chance is binomial. */
static size_t samples_outside(size_t count) {
    double chance_of_k = pow(0.5, (double)count);
    double chance_up_to_k = chance_of_k;
    size_t k = 0;
    while (true) {
        chance_of_k *= (double)(count - k) / (double)(k + 1);
        chance_up_to_k += chance_of_k;
        if (chance_up_to_k > TAIL_95) return k;
        k++;
    }
}

/* In logarithms, so that the lower end stays above zero. */
static interval student_interval(const samples *s, double median) {
    double squares = 0;
    for (size_t i = 0; i < s->count; i++) squares += pow(log(s->at[i] / median), 2);
    const double log_error = sqrt(squares / (double)(s->count * (s->count - 1)));
    const double factor = exp(student_95[s->count] * log_error);
    return (interval){median, median / factor, median * factor};
}

interval samples_interval(const samples *s) {
    samples sorted = *s;
    stats_sort(sorted.at, sorted.count);
    const double median = stats_quantile(sorted.at, sorted.count, 0.5);
    if (s->count < 2) return (interval){median, NAN, NAN};
    if (s->count < COUNT_OF(student_95)) return student_interval(s, median);
    const size_t outside = samples_outside(s->count);
    return (interval){median, sorted.at[outside], sorted.at[s->count - 1 - outside]};
}

double interval_spread(interval i) {
    const double spread = (i.high - i.low) / (2 * i.median);
    return spread > 0 ? spread : 0;
}

double interval_log_error(interval i) {
    const bool known = i.low > 0 && i.high > i.low;
    return known ? log(i.high / i.low) / (2 * Z_95) : 0;
}

/* By bisection. */
double stats_two_sided_z(double probability) {
    double low = 0;
    double high = LARGEST_Z;
    while (high - low > Z_TOLERANCE) {
        const double middle = (low + high) / 2;
        const double chance_beyond = erfc(middle / M_SQRT2);
        if (chance_beyond > probability)
            low = middle;
        else
            high = middle;
    }
    return low;
}

bool stopping_rule_met(const stopping_rule *rule, const samples *s, double elapsed_s) {
    if (!s->count) return false;
    if (s->count >= rule->most || elapsed_s >= rule->cap_s) return true;
    if (s->count < rule->fewest) return false;
    return interval_spread(samples_interval(s)) <= rule->spread;
}
