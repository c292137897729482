#include "bench/sampler/profile.h"

#include "bench/sampler/inspect.h"
#include "bench/sampler/trial.h"
#include "bench/stats/stats.h"
#include "core/stop.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The trial's largest deviation is scaled to about 2^-30. A float's square then overflows only for a sample
 * 1e27 times as far out, and underflows only for one too near the centre to matter. */
enum { LARGEST_DEVIATION_EXPONENT = -30 };
/* A tail that grows 1,000 times from the eighth largest of a trial's 2^13 samples to the largest could grow
 * 1e27 times more in a job of 2^40. */
enum { WILD_TAIL_RANK = 8, WILD_TAIL_RATIO = 1000 };

enum {
    STREAMS_FOR_EACH_FLIP = 32, /* if more than one stream in so many flips, rounding says too little */
    UNSEEN_FLIPS = 3,           /* what chance may have hidden from the trial, at 95% confidence */
};
#define MOST_FLIP_SHARE 0.5
/* A margin within which two sums count as level. It is a share of how far rounding typically moves them, and
 * a multiple of how far it moves them all the same way. */
#define WOBBLE_OF_SCATTER 0.25
#define WOBBLE_OF_SHIFT 4

#define DEFAULT_DRAWS 1.5e8 /* with one more for each sample; what two cores make in a second or so */

static size_t list_finite_values(const sampler_trial *t, double *values) {
    size_t count = 0;
    for (uint32_t s = 0; s < t->stream_count; s++) {
        for (int i = 0; i < SAMPLES_IN_COMPARISON; i++) {
            if (!isfinite(t->streams[s].values[i])) continue;
            values[count] = t->streams[s].values[i];
            count++;
        }
    }
    return count;
}

static double scale_for(double largest_deviation, precision_id precision) {
    const int most_exponent = (precision == PRECISION_FLOAT ? FLT_MAX_EXP : DBL_MAX_EXP) - 2;
    const double exponent = LARGEST_DEVIATION_EXPONENT - logb(largest_deviation);
    return exp2(fmax(fmin(exponent, most_exponent), -most_exponent));
}

/* Whether the trial's largest deviation so dwarfs the next few that later ones may be of any size, as under
 * a narrow peak. The values are sorted. */
static bool has_wild_tail(const double *values, size_t count, double centre, double largest) {
    if (count < WILD_TAIL_RANK) return false;
    const double lesser = fmax(centre - values[WILD_TAIL_RANK - 1], values[count - WILD_TAIL_RANK] - centre);
    return largest > WILD_TAIL_RATIO * lesser;
}

/* A sample that is not finite is left for the job itself to find, and to name. */
static void find_centre_and_scale(const sampler_trial *t, precision_id precision, sampler_profile *profile) {
    double *values = allocate((size_t)TRIAL_STREAMS * SAMPLES_IN_COMPARISON, sizeof *values);
    const size_t count = list_finite_values(t, values);
    stats_sort(values, count);
    profile->centre = values[count / 2];
    const double largest = count ? fmax(profile->centre - values[0], values[count - 1] - profile->centre) : 0;
    const bool may_outgrow_float =
        precision == PRECISION_FLOAT && has_wild_tail(values, count, profile->centre, largest);
    profile->flat = largest == 0 || may_outgrow_float;
    profile->scale = profile->flat ? 1 : scale_for(largest, precision);
    double squares = 0;
    for (size_t i = 0; i < count; i++) squares += pow((values[i] - profile->centre) * profile->scale, 2);
    profile->spread = count ? sqrt(squares / (double)count) : 0;
    free(values);
}

static void note_draws(const sampler_trial *t, sampler_profile *profile) {
    uint64_t draws = 0;
    for (uint32_t s = 0; s < t->stream_count; s++) draws += trial_count_draws(&t->streams[s].end);
    profile->draws = (double)draws / (t->stream_count * SAMPLES_IN_COMPARISON);
    profile->fixed_draws = t->fixed_draws;
    if (!t->fixed_draws) return;
    profile->uniforms = (uint32_t)t->first.uniforms;
    profile->normals = (uint32_t)t->first.normals;
    profile->bits = (uint32_t)t->first.bits;
    const uint64_t calls = trial_count_draws(&t->first);
    if (calls <= MOST_LISTED_CALLS) memcpy(profile->calls, t->initials, calls);
}

typedef struct {
    double sum, squares;
} stream_sums;

static stream_sums sums_of(const trial_stream *stream, const sampler_profile *profile) {
    stream_sums sums = {0};
    for (int i = 0; i < SAMPLES_IN_COMPARISON; i++) {
        const double deviation = (stream->values[i] - profile->centre) * profile->scale;
        sums.sum += deviation;
        sums.squares += deviation * deviation;
    }
    return sums;
}

/* Holds the disturbed trial to the same test as a device will be held to. */
static verified_id judge_disturbance(const sampler_trial *plain, const sampler_trial *disturbed,
                                     precision_id precision, sampler_profile *profile) {
    double shifts[TRIAL_STREAMS], sizes[TRIAL_STREAMS];
    uint32_t flips = 0, compared = 0;
    for (uint32_t s = 0; s < plain->stream_count; s++) {
        const stream_sums own = sums_of(&plain->streams[s], profile),
                          other = sums_of(&disturbed->streams[s], profile);
        const double shift = other.sum - own.sum;
        const double allowance =
            sampler_rounding_allowance(profile, precision, SAMPLES_IN_COMPARISON, own.squares);
        const bool in_step = plain->streams[s].end.state == disturbed->streams[s].end.state;
        const bool agrees = in_step && fabs(shift) <= allowance;
        flips += !agrees;
        if (!isfinite(shift)) continue;
        shifts[compared] = shift;
        sizes[compared] = fabs(shift);
        compared++;
    }
    if (compared)
        profile->wobble = WOBBLE_OF_SCATTER * stats_median(sizes, compared) +
                          WOBBLE_OF_SHIFT * fabs(stats_median(shifts, compared));
    profile->flip_share = fmin((double)(flips + UNSEEN_FLIPS) / plain->stream_count, MOST_FLIP_SHARE);
    return flips * STREAMS_FOR_EACH_FLIP <= plain->stream_count ? VERIFIED_ROUNDING : VERIFIED_STATISTICAL;
}

/* A sampler that rounding can crash, or keep from ending, surely magnifies it. */
static verified_id level_under_rounding(const job *j, const sampler_trial *plain, sampler_profile *profile) {
    sampler_trial *disturbed = allocate(1, sizeof *disturbed);
    verified_id level = VERIFIED_STATISTICAL;
    if (trial_run_disturbed(j, plain, disturbed, &(error){0}))
        level = judge_disturbance(plain, disturbed, j->precision, profile);
    else
        profile->wobble = profile->spread;
    free(disturbed);
    return level;
}

/* Exactness is proved from the code, never guessed from a trial, since a rare flip would escape one. Fast
 * math approximates division and roots, and drops the tiniest numbers. */
static void choose_levels(const inspection *code, verified_id under_rounding, sampler_profile *profile) {
    profile->verified[MATH_FAST] = under_rounding;
    profile->verified[MATH_STRICT] = code->exact_operations ? VERIFIED_EXACT : under_rounding;
    profile->verified[MATH_DEFAULT] =
        code->exact_operations && !code->may_be_fused ? VERIFIED_EXACT : under_rounding;
}

static bool learn_from_trial(const job *j, const inspection *code, sampler_trial *t, sampler_profile *profile,
                             error *err) {
    if (!trial_run(j, t, err)) return false;
    if (t->wrote_variable)
        return fail(
            err, STATUS_USAGE,
            "it changes a static or global variable, which all threads would share; make that a local "
            "variable, or a static const table");
    if (!t->repeatable)
        return fail(err, STATUS_USAGE,
                    "the same draws gave different samples; look for a variable that is never set");
    find_centre_and_scale(t, j->precision, profile);
    note_draws(t, profile);
    choose_levels(code, level_under_rounding(j, t, profile), profile);
    return stop_check(err);
}

bool sampler_make_profile(user_sampler *s, precision_id precision, console *notices, error *err) {
    const job j = {.precision = precision, .sampler = s};
    inspection code;
    if (!sampler_inspect(&j, &code, notices, err)) return false;
    sampler_trial *t = allocate(1, sizeof *t);
    const bool ok = learn_from_trial(&j, &code, t, &s->facts.profiles[precision], err);
    free(t);
    return ok;
}

uint64_t sampler_default_points(const sampler_profile *profile) {
    uint64_t points = 1;
    while ((double)points * 10 * (profile->draws + 1) <= DEFAULT_DRAWS) points *= 10;
    return points;
}
