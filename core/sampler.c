#include "core/sampler.h"

#include <float.h>
#include <math.h>

const char *const verified_names[] = {"exact", "rounding", "statistical", NULL};

/* Shares of the samples' spread. They are some thousand times a math library's error, which a long path
 * compounds, and still far below what one wrong draw does. */
#define ALLOWED_IN_FLOAT 0x1p-10
#define ALLOWED_IN_DOUBLE 0x1p-30
/* Where the spread is small beside the mean, the samples' own last places matter. */
#define ALLOWED_LAST_PLACES 128

void sample_sums_add(sample_sums *sums, uint64_t stream, const stream_record *record, bool ended) {
    const double sum = record_sum(record), squares = record_squares(record);
    sums->samples += record->drawn;
    if (!isfinite(squares)) {
        sums->spoiled = max_u64(sums->spoiled, ~stream);
    } else if (ended) {
        exact_sum_add(&sums->sum, sum);
        exact_sum_add(&sums->squares, squares);
    }
}

void sample_sums_merge(sample_sums *sums, const sample_sums *other) {
    sums->samples += other->samples;
    sums->spoiled = max_u64(sums->spoiled, other->spoiled);
    exact_sum_merge(&sums->sum, &other->sum);
    exact_sum_merge(&sums->squares, &other->squares);
}

double sample_sums_estimate(const sample_sums *sums, const sampler_profile *profile) {
    const double count = (double)sums->samples;
    const double deviations = exact_sum_value(&sums->sum) / profile->scale;
    if (deviations == 0) return profile->centre;
    /* Forming the total first keeps it exact where the samples are whole numbers. */
    const double total = fma(profile->centre, count, deviations);
    return isfinite(total) ? total / count : profile->centre + deviations / count;
}

double sample_sums_standard_error(const sample_sums *sums, const sampler_profile *profile) {
    if (sums->samples < 2) return NAN;
    const double count = (double)sums->samples;
    const double sum = exact_sum_value(&sums->sum), squares = exact_sum_value(&sums->squares);
    const double variance = fmax(squares - sum * (sum / count), 0) / (count - 1);
    return sqrt(variance / count) / profile->scale;
}

double sampler_rounding_allowance(const sampler_profile *profile, precision_id precision, uint32_t samples,
                                  double squares) {
    const bool in_float = precision == PRECISION_FLOAT;
    const double share = in_float ? ALLOWED_IN_FLOAT : ALLOWED_IN_DOUBLE;
    const double last_place = (in_float ? FLT_EPSILON : DBL_EPSILON) * fabs(profile->centre) * profile->scale;
    const double own_spread = sqrt(fmax(squares, 0) / samples);
    const double flushed = in_float ? FLT_MIN * profile->scale : 0; /* fast math takes less than this for 0 */
    return samples * (share * (profile->spread + own_spread) + ALLOWED_LAST_PLACES * last_place + flushed);
}
