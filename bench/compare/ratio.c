#include "bench/compare/ratio.h"

#include "bench/measure/stats.h"

#include <math.h>

#define LEAST_WIDENING_GPU 0.01
#define LEAST_WIDENING_CPU 0.03
#define GRAIN_S 1e-6 /* runs differ by this much however short the job */

/* Past these, drift is no longer noise but a device that has slowed, which must not excuse itself. */
#define MOST_DRIFT_GPU 0.10
#define MOST_DRIFT_CPU 0.25

static double drift_of(const source *s) {
    return fmin(s->drift, log1p(s->gpu ? MOST_DRIFT_GPU : MOST_DRIFT_CPU));
}

allowance allowance_for(const source *base, const source *other, size_t comparisons) {
    const double least = base->gpu && other->gpu ? LEAST_WIDENING_GPU : LEAST_WIDENING_CPU;
    return (allowance){stats_two_sided_z(0.05 / (double)max_u64(comparisons, 1)),
                       fmax(log1p(least), hypot(drift_of(base), drift_of(other)))};
}

/* A row of one sample has no interval, and is taken to be as unsure as a noisy one. */
static double variance_of(const row *w) {
    return pow(w->time.low > 0 ? interval_log_error(w->time) : (row_is_gpu(w) ? NOISY_GPU : NOISY_CPU) / Z_95,
               2);
}

interval ratio_of(const match *matches, size_t count, allowance a) {
    const double n = (double)count;
    double sum = 0, squares = 0, variance = 0, grain = 0;
    for (const match *m = matches; m < matches + count; m++) {
        const double ratio = log(m->other->points_per_s / m->base->points_per_s);
        sum += ratio;
        squares += ratio * ratio;
        variance += variance_of(m->base) + variance_of(m->other);
        grain += log1p(GRAIN_S / fmin(m->base->time.median, m->other->time.median));
    }
    /* The rows' own errors average out, unless the rows scatter by more than those. The widening does not. */
    const double mean = sum / n,
                 scatter = a.scatter && count > 1 ? (squares - n * mean * mean) / (n - 1) / n : 0;
    const double reach = a.z * sqrt(fmax(variance / (n * n), scatter)) + fmax(a.widening, grain / n);
    return (interval){exp(mean), exp(mean - reach), exp(mean + reach)};
}

const char *ratio_verdict(interval ratio) {
    return ratio.low > 1 ? "faster" : ratio.high < 1 ? "slower" : "no difference";
}
