#include "bench/measure/comparison.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* A healthy device is called wrong by chance less often than once in e^21, which is 1e9, rows. */
#define SURPRISE_LIMIT 21

#define ORDER_OF_DRAWS                                                                                             \
    "; if the sampler draws twice in one expression, as in f(uniform(r), uniform(r)), draw into variables first, " \
    "since compilers take such draws in different orders"

comparison comparison_start(const config *c) {
    const sampler_profile *profile = config_profile(c);
    return (comparison){profile, c->job.precision, profile->verified[c->job.math], !c->draws_alone};
}

static bool stand_at_same_draw(const stream_record *a, const stream_record *b) {
    return !memcmp(&a->state, &b->state, sizeof a->state) && a->has_spare == b->has_spare;
}

static bool have_same_sums(const stream_record *a, const stream_record *b) {
    return a->sum == b->sum && a->squares == b->squares && a->run_sum == b->run_sum &&
           a->run_squares == b->run_squares;
}

void comparison_add(comparison *c, uint64_t stream, uint32_t samples, const stream_record *before,
                    const stream_record *device, const stream_record *replay) {
    if (!samples) return;
    const double squares = record_squares(replay) - record_squares(before);
    const double allowance = sampler_rounding_allowance(c->profile, c->precision, samples, squares);
    const double difference = record_sum(device) - record_sum(replay);
    const bool sums_agree =
        c->level == VERIFIED_EXACT ? have_same_sums(device, replay) : fabs(difference) <= allowance;
    c->compared++;
    if (!sums_agree || !stand_at_same_draw(device, replay)) {
        if (!c->disagreeing) c->first_disagreeing = stream;
        c->disagreeing++;
    }
    const double margin = allowance + c->profile->wobble;
    c->above += difference > margin;
    c->below += difference < -margin;
}

/* Chernoff's bound: so many successes or more, each of chance `share`, have a chance below e^-surprise. */
static double surprise(uint64_t successes, uint64_t trials, double share) {
    if ((double)successes <= share * (double)trials) return 0;
    if (share == 0) return INFINITY;
    const double seen = (double)successes / (double)trials;
    const double of_failures = seen < 1 ? (1 - seen) * log((1 - seen) / (1 - share)) : 0;
    return (double)trials * (seen * log(seen / share) + of_failures);
}

/* Where rounding sends two runs of a stream apart, either is as likely to end higher, whatever the samples'
 * distribution. So heavy tails cannot fool this. */
static bool judge_statistically(const comparison *c, error *err) {
    const uint64_t lopsided = max_u64(c->above, c->below);
    if (surprise(lopsided, c->above + c->below, 0.5) <= SURPRISE_LIMIT) return true;
    return fail(err, STATUS_WRONG,
                "%" PRIu64 " streams summed to more than their replays on the CPU, and %" PRIu64
                " to less, which chance cannot explain" ORDER_OF_DRAWS,
                c->above, c->below);
}

bool comparison_judge(const comparison *c, error *err) {
    if (c->level == VERIFIED_STATISTICAL) return judge_statistically(c, err);
    const bool exact = c->level == VERIFIED_EXACT;
    if (surprise(c->disagreeing, c->compared, exact ? 0 : c->profile->flip_share) <= SURPRISE_LIMIT)
        return true;
    return fail(err, STATUS_WRONG,
                "%" PRIu64 " of %" PRIu64
                " replays on the CPU differ from the device%s, the first in stream %" PRIu64 "%s",
                c->disagreeing, c->compared, exact ? "" : " by more than rounding", c->first_disagreeing,
                c->users_code ? ORDER_OF_DRAWS : "");
}
