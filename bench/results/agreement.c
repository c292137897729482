/* Checks that rows of one job, from whatever device or file, have one answer. */
#include "bench/results/dataset.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* Devices round differently, which can send a chaotic sampler down other paths altogether. Its estimates
 * are then as good as independent, and chance parts them by this much twice in a billion times. */
#define CHANCE_STANDARD_ERRORS 6
/* A sampler with no spread has no standard error, and still rounds differently in float. */
#define ROUNDING_SHARE 1e-4

static bool check_hits(const row_list *job_rows, error *err) {
    const row *a = job_rows->at[0];
    for (size_t i = 1; i < job_rows->count; i++) {
        const row *b = job_rows->at[i];
        if (a->hits == b->hits) continue;
        return fail(err, STATUS_WRONG,
                    "one job has two counts: %s, seed 0x%" PRIx64 ", %" PRIu64 " points in %" PRIu64
                    " streams gave %" PRIu64 " hits on %.80s %s but %" PRIu64
                    " on %.80s %s; run it on both with --verify full",
                    pair_name(row_pair(a)), a->seed, a->points, row_streams(a), a->hits, a->label, a->device,
                    b->hits, b->label, b->device);
    }
    return true;
}

static double allowance(const row *a, const row *b) {
    const double size = fmax(fabs(a->estimate), fabs(b->estimate));
    return CHANCE_STANDARD_ERRORS * hypot(a->std_error, b->std_error) + ROUNDING_SHARE * size;
}

static bool check_estimate_pair(const row *a, const row *b, error *err) {
    const bool apart = fabs(a->estimate - b->estimate) > allowance(a, b); /* false if an error is unknown */
    if (!apart) return true;
    char *model = row_describe_model(a);
    error_set(err, STATUS_WRONG,
              "one job has two estimates: %.100s, %s, seed 0x%" PRIx64 ", %" PRIu64 " samples in %" PRIu64
              " streams gave %.9g +- %.2g on %.80s %s but %.9g +- %.2g on %.80s %s; "
              "run it on both with --verify full",
              model, pair_name(row_pair(a)), a->seed, a->points, row_streams(a), a->estimate, a->std_error,
              a->label, a->device, b->estimate, b->std_error, b->label, b->device);
    free(model);
    return false;
}

/* A rack gives thousands of rows of one job, so each is set against the two extremes, not against all. */
static bool check_estimates(const row_list *job_rows, error *err) {
    const row *lowest = job_rows->at[0];
    const row *highest = job_rows->at[0];
    for (size_t i = 1; i < job_rows->count; i++) {
        const row *r = job_rows->at[i];
        if (r->estimate < lowest->estimate) lowest = r;
        if (r->estimate > highest->estimate) highest = r;
    }
    for (size_t i = 0; i < job_rows->count; i++) {
        if (!check_estimate_pair(lowest, job_rows->at[i], err)) return false;
        if (!check_estimate_pair(job_rows->at[i], highest, err)) return false;
    }
    return true;
}

bool dataset_check_counts(const dataset *d, error *err) {
    row_list ok_rows = {0};
    for (size_t i = 0; i < d->source_count; i++) {
        const row_list *rows = &d->sources[i].rows;
        for (size_t k = 0; k < rows->count; k++)
            if (rows->at[k]->status == ROW_OK) row_list_add(&ok_rows, rows->at[k]);
    }
    row_list_sort(&ok_rows, row_order_job);

    bool agree = true;
    row_list rest = ok_rows;
    while (agree && rest.count) {
        const row_list job_rows = row_list_take_group(&rest, row_order_job);
        if (row_is_pi(job_rows.at[0]))
            agree = check_hits(&job_rows, err);
        else
            agree = check_estimates(&job_rows, err);
    }
    free(ok_rows.at);
    return agree;
}

bool dataset_check_no_wrong_row(const dataset *d, error *err) {
    for (size_t i = 0; i < d->source_count; i++) {
        const row *wrong = source_find_status(&d->sources[i], ROW_WRONG);
        if (wrong)
            return fail(err, STATUS_WRONG, "%.200s has a wrong row (%.300s); mend that and measure again",
                        d->sources[i].name, wrong->reason);
    }
    return true;
}
