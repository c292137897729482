#include "bench/compare/ratio.h"

#include "bench/stats/stats.h"

#include <math.h>
#include <stdlib.h>

#define LEAST_WIDENING_GPU 0.01
#define LEAST_WIDENING_CPU 0.03
#define GRAIN_S 1e-6 /* runs differ by this much however short the job */

/* Past these, drift is no longer noise but a device that has slowed, which must not excuse itself. */
#define MOST_DRIFT_GPU 0.10
#define MOST_DRIFT_CPU 0.75 /* a virtual machine's neighbours move its speed this much */

static double drift_of(const source *s) {
    return fmin(s->drift, log1p(s->gpu ? MOST_DRIFT_GPU : MOST_DRIFT_CPU));
}

allowance allowance_for(const source *base, const source *other, size_t comparisons, double scatter) {
    const double least = base->gpu && other->gpu ? LEAST_WIDENING_GPU : LEAST_WIDENING_CPU;
    /* Where one run alone was shared with another process, that is a difference, and explains its
     * unsteadiness. */
    const bool explained = base->shared != other->shared;
    const double drift = hypot(explained && base->shared ? 0 : drift_of(base),
                               explained && other->shared ? 0 : drift_of(other));
    return (allowance){stats_two_sided_z(0.05 / (double)max_u64(comparisons, 1)), fmax(log1p(least), drift),
                       explained ? 0 : scatter};
}

static double log_ratio(const match *m) { return log(m->other->points_per_s / m->base->points_per_s); }

double ratio_scatter(const match *matches, size_t count) {
    enum { FEWEST = 5 };
    double *sizes = allocate(count, sizeof *sizes);
    size_t kept = 0;
    for (size_t from = 0, n; from < count; from += n) {
        const row *first = matches[from].base;
        for (n = 0; from + n < count && matches[from + n].base->kernel == first->kernel &&
                    row_pair(matches[from + n].base) == row_pair(first);
             n++)
            sizes[kept + n] = log_ratio(&matches[from + n]);
        const double middle = stats_median(sizes + kept, n);
        for (size_t i = 0; i < n && n >= FEWEST; i++, kept++) sizes[kept] = fabs(sizes[kept] - middle);
    }
    stats_sort(sizes, kept);
    const double scatter = kept ? sizes[kept * 68 / 100] : 0;
    free(sizes);
    return scatter;
}

/* A row of one sample has no interval, and is taken to be as unsure as a noisy one. */
static double variance_of(const row *w) {
    return pow(w->time.low > 0 ? interval_log_error(w->time) : (row_is_gpu(w) ? NOISY_GPU : NOISY_CPU) / Z_95,
               2);
}

interval ratio_of(const match *matches, size_t count, allowance a) {
    const double n = (double)count;
    double sum = 0, variance = 0, grain = 0;
    for (size_t i = 0; i < count; i++) {
        const match *m = &matches[i];
        sum += log_ratio(m);
        variance += variance_of(m->base) + variance_of(m->other);
        grain += log1p(GRAIN_S / fmin(m->base->time.median, m->other->time.median));
    }
    /* The rows' own errors average out, and the widening does not. */
    const double mean = sum / n,
                 reach = a.z * fmax(sqrt(variance) / n, a.scatter / sqrt(n)) + fmax(a.widening, grain / n);
    return (interval){exp(mean), exp(mean - reach), exp(mean + reach)};
}

const char *ratio_verdict(interval ratio) {
    return ratio.low > 1 ? "faster" : ratio.high < 1 ? "slower" : "no difference";
}
