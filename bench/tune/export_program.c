/* The winner as one CUDA program that needs only nvcc. */
#include "bench/tune/export.h"

#include "bench/report/conclusion.h"
#include "bench/sampler/standalone.h"
#include "bench/tune/advice.h"

#include <math.h>
#include <stdlib.h>

/* Whether the other generators' estimates of the same job show this one's to be biased. */
static bool is_biased(const tuning_list *done, const tuning *t) {
    row_list same_job = {0};
    for (size_t i = 0; i < done->count; i++) {
        const tuning *other = &done->at[i];
        const bool same_model = row_order_model(&other->recommendation, &t->recommendation) == 0;
        const bool same_size = other->recommendation.points == t->recommendation.points;
        if (same_model && same_size && other->config.kernel == t->config.kernel)
            row_list_add(&same_job, &other->recommendation);
    }
    const row *biased = conclusion_biased_row(&same_job, t->request.objective, t->config.job.precision);
    free((void *)same_job.at);
    return biased == &t->recommendation;
}

static const tuning *quickest(const tuning_list *done) {
    const tuning *best = &done->at[0];
    double best_s = INFINITY;
    for (size_t i = 0; i < done->count; i++) {
        const tuning *t = &done->at[i];
        if (advice_is_baseline(done, t) || is_biased(done, t) || t->seconds >= best_s) continue;
        best = t;
        best_s = t->seconds;
    }
    return best;
}

void export_program(FILE *out, const tuning_list *done) {
    const tuning *best = quickest(done);
    standalone_write(out, &best->config, best->recommendation.device_name, best->recommendation.capability);
}
