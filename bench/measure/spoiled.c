#include "bench/measure/spoiled.h"

#include "core/stop.h"

#include <inttypes.h>
#include <math.h>

/* The stream is drawn in steps of this many samples, and the guilty step then one sample at a time. It is
 * short enough for a launch of one thread, and long beside the cost of that launch. */
enum { COARSE_STEP = 1024 };

typedef struct {
    backend *backend;
    uint64_t stream, next_sample;
    stream_record record;
} replay;

static bool is_spoiled(const replay *r) { return !isfinite(record_squares(&r->record)); }

/* Draws up to sample `end`, and stops after a step that spoils the sums. */
static bool draw_until(replay *r, uint64_t end, uint32_t step, error *err) {
    while (r->next_sample < end && !is_spoiled(r)) {
        const uint32_t samples = (uint32_t)min_u64(step, end - r->next_sample);
        const piece_request request = {.piece = {r->stream, r->next_sample, 1, samples},
                                       .more = true,
                                       .wall_only = true,
                                       .windows = {{r->stream, 1, &r->record}}};
        piece_result unused;
        if (!stop_check(err) || !r->backend->run(r->backend, &request, &unused, err)) return false;
        r->next_sample += samples;
    }
    return true;
}

static bool name_sample(const replay *r, const job *j, error *err) {
    const double sum = record_sum(&r->record);
    const char *what = isnan(sum) ? "is NaN" : "is infinite";
    const char *advice = "look for log(0), a root of a negative number or a division by zero, and note that "
                         "uniform(r) can be exactly 1";
    if (isfinite(sum)) {
        what = "is too large";
        advice = "it is over 1e27 times as far from the middle as the sampler's first samples, so its square "
                 "overflows";
    }
    return fail(err, STATUS_FAILED,
                "%s: sample %" PRIu64 " of stream %" PRIu64 " (%s, seed %" PRIu64 ") %s; %s",
                j->sampler->facts.name, r->next_sample - 1, r->stream,
                pair_name(pair_of(j->rng, j->precision)), j->seed, what, advice);
}

bool spoiled_explain(backend *b, const config *c, uint64_t stream, const piece *within, error *err) {
    const uint32_t index = (uint32_t)(stream - within->first_stream);
    const uint64_t end = within->first_point + piece_stream_points(within, index);
    replay coarse = {b, stream};
    if (!draw_until(&coarse, end, COARSE_STEP, err)) return false;
    replay fine = {b, stream};
    if (is_spoiled(&coarse)) {
        const uint64_t guilty_step = (coarse.next_sample - 1) / COARSE_STEP * COARSE_STEP;
        if (!draw_until(&fine, guilty_step, COARSE_STEP, err)) return false;
        if (!draw_until(&fine, coarse.next_sample, 1, err)) return false;
    }
    if (is_spoiled(&fine)) return name_sample(&fine, &c->job, err);
    return fail(
        err, STATUS_FAILED,
        "%s: one of the first %" PRIu64 " samples of stream %" PRIu64
        " was NaN or infinite, but not when they were drawn again; look for a variable that is never set",
        c->job.sampler->facts.name, end, stream);
}
