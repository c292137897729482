#include "bench/tune/jobs.h"

#include "bench/tune/compiling.h"
#include "core/clock.h"

#include <math.h>
#include <stdlib.h>

/* A sampler has three times as many jobs as pi, and each also runs whole, so its searches are shorter. */
#define PI_SEARCH_S 1.0
#define TUNED_SAMPLER_SEARCH_S 0.45
#define CURAND_SAMPLER_SEARCH_S 0.2
#define SAMPLER_SEARCH_SHARE 0.5 /* of a job's part of the user's budget; the rest is for the whole job */

void tune_list_variants(const tune_jobs_request *request, compile_list *list) {
    for (size_t i = 0; i < request->plan->count; i++) {
        const plan_item *item = &request->plan->items[i];
        compiling_list_variants(list, request->devices->at[item->device], &item->config);
    }
}

static double usual_search_s(const config *c) {
    if (!c->job.sampler) return PI_SEARCH_S;
    return c->kernel == KERNEL_TUNED ? TUNED_SAMPLER_SEARCH_S : CURAND_SAMPLER_SEARCH_S;
}

static tune_request request_for(const tune_jobs_request *request, size_t index) {
    tune_request one = request->pattern;
    one.config = request->plan->items[index].config;
    one.budget_s = usual_search_s(&one.config);
    if (isnan(request->deadline_s)) return one;
    const double share_s =
        fmax(request->deadline_s - clock_now_s(), 0) / (double)(request->plan->count - index);
    one.budget_s = one.config.job.sampler ? SAMPLER_SEARCH_SHARE * share_s : share_s;
    one.whole_job_deadline_s = clock_now_s() + share_s;
    return one;
}

/* The recommendation comes last, where a report looks for it. */
static bool write_rows(writer *out, const tuning *t, error *err) {
    for (size_t i = 0; i < t->candidates.count; i++) {
        const bool is_recommendation = i == t->best && t->rows[i].points == t->recommendation.points;
        const bool was_tried = t->candidates.at[i].points > 0;
        if (!was_tried || is_recommendation) continue;
        if (!writer_add(out, &t->rows[i], err)) return false;
    }
    return writer_add(out, &t->recommendation, err);
}

bool tune_jobs(const tune_jobs_request *request, meter *m, writer *out, console *notices, tuning_list *done,
               error *err) {
    const plan *p = request->plan;
    done->at = allocate(p->count, sizeof *done->at);
    for (size_t i = 0; i < p->count && !err->status; i++) {
        const tune_request one = request_for(request, i);
        tuning *t = &done->at[done->count];
        if (one.config.job.sampler && console_wants_progress(notices))
            console_progress(notices, "tuning job %zu of %zu", i + 1, p->count);
        tuner_run(m, request->devices->at[p->items[i].device], &one, t, err);
        if (!t->found) {
            tuning_free(t);
            break;
        }
        done->count++;
        if (!one.config.job.sampler || !out->regular) console_clear(notices);
        request->announce(request->data, t);
        write_rows(out, t, err);
    }
    console_clear(notices);
    return !err->status;
}

void tuning_list_free(tuning_list *list) {
    for (size_t i = 0; i < list->count; i++) tuning_free(&list->at[i]);
    free(list->at);
}
