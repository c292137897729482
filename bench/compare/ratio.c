#include "bench/compare/ratio.h"

#include "core/error.h"

#include <math.h>
#include <stdlib.h>

#define FALSE_ALARMS 0.05

/* Two runs differ by this share however tight their samples are. */
#define LEAST_NOISE_GPU 0.01
#define LEAST_NOISE_CPU 0.03

/* They also differ by this much however short the job. A card's whole job includes the host's latency. */
#define GRAIN_S 1e-6
#define GRAIN_WITH_LATENCY_S 10e-6

enum {
    SHORT_JOB_GRAINS = 20,  /* below this, one grain is over 5% of the job */
    REAL_CHANGE_GRAINS = 3, /* a change this large counts, however short the job */
    ENOUGH_SAMPLES = 6,     /* with fewer, a row's interval is Student's */
    STUDENT_EXCESS = 4,     /* Student's interval for two samples is this much wider than for four */
    FEWEST_FOR_SCATTER = 5, /* ratios */
};

#define MEDIAN_DEVIATION_TO_SIGMA 1.48 /* for normal values */

/* "No difference" needs a ratio this near to 1, and an interval within twice that. */
#define NEGLIGIBLE 0.05

const char *const ratio_verdict_names[] = {"slower", "uncertain", "no difference", "faster", NULL};

double ratio_z(size_t comparisons) {
    return stats_two_sided_z(FALSE_ALARMS / (double)max_u64(comparisons, 1));
}

double ratio_least_noise(bool gpu) { return gpu ? LEAST_NOISE_GPU : LEAST_NOISE_CPU; }

static bool on_gpus(match m) { return row_is_gpu(m.base) && row_is_gpu(m.other); }

static double grain_s(match m, timed_part part) {
    return part == TIMED_WHOLE_JOB && on_gpus(m) ? GRAIN_WITH_LATENCY_S : GRAIN_S;
}

bool ratio_is_too_short(match m, timed_part part) {
    const double base_s = timed_seconds(m.base, part).median;
    const double other_s = timed_seconds(m.other, part).median;
    const double grain = grain_s(m, part);
    return fmin(base_s, other_s) < SHORT_JOB_GRAINS * grain &&
           fabs(base_s - other_s) < REAL_CHANGE_GRAINS * grain;
}

/* How far a row's 95% interval reaches from its median, in logarithms. */
typedef struct {
    double shorter, longer;
    double widest; /* on either side, and as the row states it */
} time_error;

/* Two close samples give an interval that is mostly Student's factor. It may keep a change from being called
 * sure, but it must not keep a steady device from passing. */
static double tempered(double reach, double noisy) {
    return fmin(reach, fmax(noisy, reach / STUDENT_EXCESS));
}

static time_error time_error_of(const row *r, timed_part part) {
    const interval time = timed_seconds(r, part);
    const bool gpu = row_is_gpu(r);
    const double noisy = gpu ? NOISY_GPU : NOISY_CPU;
    const bool has_interval = time.low > 0 && time.high > 0;
    if (!has_interval) return (time_error){noisy, noisy, noisy};

    const double shorter = fmax(log(time.median / time.low), 0);
    const double longer = fmax(log(time.high / time.median), 0);
    const double widest = fmax(shorter, longer);
    /* A card's whole job is timed only a few times, whatever `samples` says. */
    const bool few_samples = r->samples < ENOUGH_SAMPLES || (gpu && part == TIMED_WHOLE_JOB);
    if (!few_samples) return (time_error){shorter, longer, widest};
    return (time_error){tempered(shorter, noisy), tempered(longer, noisy), widest};
}

/* The matches that go into a mean, summed. Ratios and errors are logarithms. */
typedef struct {
    double *ratios;
    size_t count;
    double ratio_sum, grain_sum;
    double squares_down, squares_up, squares_widest;
} ratio_sums;

static double square(double value) { return value * value; }

static void add_match(ratio_sums *sums, match m, timed_part part) {
    const double base_s = timed_seconds(m.base, part).median;
    const double other_s = timed_seconds(m.other, part).median;
    const time_error base = time_error_of(m.base, part);
    const time_error other = time_error_of(m.other, part);
    const double ratio = log(timed_rate(m.other, part) / timed_rate(m.base, part));
    sums->ratios[sums->count] = ratio;
    sums->count++;
    sums->ratio_sum += ratio;
    sums->grain_sum += log1p(grain_s(m, part) / fmax(base_s, other_s));
    sums->squares_down += square(base.shorter) + square(other.longer);
    sums->squares_up += square(base.longer) + square(other.shorter);
    sums->squares_widest += square(base.widest) + square(other.widest);
}

/* A standard deviation that outliers do not move. It overwrites the values. */
static double take_scatter(double *values, size_t count) {
    if (count < FEWEST_FOR_SCATTER) return 0;
    const double middle = stats_median(values, count);
    for (size_t i = 0; i < count; i++) values[i] = fabs(values[i] - middle);
    return MEDIAN_DEVIATION_TO_SIGMA * stats_median(values, count);
}

static interval interval_of(ratio_sums *sums, bool gpu, ratio_noise noise) {
    const double count = (double)sums->count;
    const double mean = sums->ratio_sum / count;
    const double scatter = Z_95 * take_scatter(sums->ratios, sums->count) / sqrt(count);

    /* The rows' own errors average out. What differs between runs does not. */
    const double between_runs = fmax(log1p(ratio_least_noise(gpu)), sums->grain_sum / count);
    /* Drift may hide a slowdown, but a device that slowed as it ran is still slower. */
    double low = mean - fmax(sqrt(sums->squares_down) / count, scatter) - fmax(between_runs, noise.drift);
    double high = mean + fmax(sqrt(sums->squares_up) / count, scatter) + between_runs;

    /* Claiming a change takes more than that, so the end that faces 1 reaches further, though not past it. */
    const double chance = noise.z / Z_95 * fmax(sqrt(sums->squares_widest) / count, scatter);
    const double doubt = chance + fmax(between_runs, noise.neighbours);
    low = fmin(low, fmax(mean - doubt, 0));
    high = fmax(high, fmin(mean + doubt, 0));
    return (interval){exp(mean), exp(low), exp(high)};
}

interval ratio_of(const match_list *matches, timed_part part, ratio_noise noise) {
    bool any_long = false;
    for (size_t i = 0; i < matches->count && !any_long; i++)
        any_long = match_has_part(matches->at[i], part) && !ratio_is_too_short(matches->at[i], part);

    ratio_sums sums = {.ratios = allocate(matches->count, sizeof(double))};
    for (size_t i = 0; i < matches->count; i++) {
        const match m = matches->at[i];
        if (!match_has_part(m, part)) continue;
        if (any_long && ratio_is_too_short(m, part)) continue;
        add_match(&sums, m, part);
    }
    interval ratio = {NAN, NAN, NAN};
    if (sums.count) ratio = interval_of(&sums, on_gpus(matches->at[0]), noise);
    free(sums.ratios);
    return ratio;
}

interval ratio_of_match(match m, timed_part part, ratio_noise noise) {
    if (!match_has_part(m, part)) return (interval){NAN, NAN, NAN};
    double ratio;
    ratio_sums sums = {.ratios = &ratio};
    add_match(&sums, m, part);
    return interval_of(&sums, on_gpus(m), noise);
}

ratio_verdict ratio_judge(interval ratio) {
    if (ratio.high < 1) return RATIO_SLOWER;
    if (ratio.low > 1) return RATIO_FASTER;
    const bool near = fabs(ratio.median - 1) <= NEGLIGIBLE;
    const bool narrow = ratio.low >= 1 - 2 * NEGLIGIBLE && ratio.high <= 1 + 2 * NEGLIGIBLE;
    return near && narrow ? RATIO_NO_DIFFERENCE : RATIO_UNCERTAIN;
}
