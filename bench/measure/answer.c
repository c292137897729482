#include "bench/measure/answer.h"

#include "bench/text/number.h"

#include <inttypes.h>
#include <math.h>
#include <search.h>
#include <stdlib.h>

/* At three standard errors, one honest row in 370 would fail. */
#define ALLOWED_STANDARD_ERRORS 6
/* Fewer samples say too little about their own spread. */
enum { FEWEST_SAMPLES_TO_JUDGE = 100 };

answer answer_of(const config *c, const piece_result *whole_job) {
    if (!c->job.sampler) return (answer){.hits = whole_job->hits};
    const sampler_profile *profile = config_profile(c);
    return (answer){.estimate = sample_sums_estimate(&whole_job->sums, profile),
                    .std_error = sample_sums_standard_error(&whole_job->sums, profile)};
}

bool answer_check_plausible(const job *j, const answer *a, error *err) {
    if (j->sampler || job_is_plausible(j, a->hits)) return true;
    const double estimate = job_estimate(a->hits, j->points);
    return fail(err, STATUS_WRONG, "the estimate %.9g is %.1f standard errors from pi", estimate,
                fabs(estimate - PI) / job_standard_error(j->points));
}

static bool have_same_bits(const answer *a, const answer *b) {
    return a->hits == b->hits && a->estimate == b->estimate;
}

/* Devices that round differently may flip a branch, and then draw the rest of a stream differently. */
static bool agree_across_devices(const job *j, const answer *a, const answer *b) {
    if (!j->sampler || job_profile(j)->verified[j->math] == VERIFIED_EXACT) return have_same_bits(a, b);
    if (j->points < FEWEST_SAMPLES_TO_JUDGE) return true;
    const sampler_profile *profile = job_profile(j);
    const double rounding = sampler_rounding_allowance(profile, j->precision, 1, 0) + profile->wobble;
    const double chance = ALLOWED_STANDARD_ERRORS * hypot(a->std_error, b->std_error);
    return fabs(a->estimate - b->estimate) <= chance + rounding / profile->scale;
}

static shown show_answer(const job *j, const answer *a) {
    return j->sampler ? show("%.17g", a->estimate) : show("%" PRIu64, a->hits);
}

bool answer_check_repeat(const device_info *device, const config *c, const answer *first, const answer *again,
                         error *err) {
    const job *j = &c->job;
    const bool agree = device->unlike ? agree_across_devices(j, first, again) : have_same_bits(first, again);
    if (agree) return true;
    return fail(err, STATUS_WRONG, "a repeat gave %s%s, not %s", show_answer(j, again).text,
                j->sampler ? "" : " hits", show_answer(j, first).text);
}

typedef struct {
    job job; /* first, so that an entry is its own key */
    answer answer;
    shown given_by;
} entry;

static int order_entries(const void *a, const void *b) { return job_order(a, b); }

bool answer_book_check(answer_book *book, const job *j, const answer *a, const char *device, kernel_id kernel,
                       error *err) {
    const entry given = {*j, *a, show("%.40s %s", device, kernel_names[kernel])};
    entry *const *known = tfind(&given, &book->tree, order_entries);
    if (!known) {
        entry *copy = allocate(1, sizeof *copy);
        *copy = given;
        must(tsearch(copy, &book->tree, order_entries));
        return true;
    }
    const entry *first = *known;
    if (agree_across_devices(j, &first->answer, a)) return true;
    return fail(err, STATUS_WRONG,
                "one job has two %s: %s from %s, but %s from %s; --verify full shows which is wrong",
                j->sampler ? "estimates" : "counts", show_answer(j, &first->answer).text,
                first->given_by.text, show_answer(j, a).text, given.given_by.text);
}

void answer_book_free(answer_book *book) { tdestroy(book->tree, free); }
