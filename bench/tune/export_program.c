/* The winner as one CUDA program that needs only nvcc. */
#include "bench/tune/export.h"

#include "bench/sampler/standalone.h"
#include "bench/tune/advice.h"

static const tuning *quickest(const tuning_list *done) {
    const tuning *best = NULL;
    for (size_t i = 0; i < done->count; i++) {
        const tuning *t = &done->at[i];
        if (!advice_is_baseline(done, t) && (!best || t->seconds < best->seconds)) best = t;
    }
    return best;
}

void export_program(FILE *out, const tuning_list *done) {
    const tuning *best = quickest(done);
    standalone_write(out, &best->config, best->recommendation.device_name, best->recommendation.capability);
}
