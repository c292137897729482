#include "bench/check/verdict.h"

#include "bench/measure/record.h"
#include "bench/measure/stats.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static double third_s(const soak_result *s, int pair, int third) {
    return s->pairs[pair].count_s[third] / (double)s->pairs[pair].repeats[third];
}

static row pair_row(rig *r, const soak_plan *plan, const soak_result *s, int pair) {
    row w = record_start(r, &s->info, &plan->configs[pair]);
    samples thirds = {0};
    double seconds = 0;
    w.samples = 0;
    for (int third = 0; third < SOAK_THIRDS; third++) {
        if (s->pairs[pair].repeats[third]) samples_add(&thirds, third_s(s, pair, third));
        w.samples += s->pairs[pair].repeats[third];
        seconds += s->pairs[pair].count_s[third];
    }
    w.time = samples_interval(&thirds);
    w.time.median = seconds / (double)w.samples; /* the mean, so that a card that stalls now and then shows */
    w.time.low = isnan(w.time.low) ? NAN : fmin(w.time.low, w.time.median);
    w.time.high = isnan(w.time.high) ? NAN : fmax(w.time.high, w.time.median);
    w.hits = s->pairs[pair].wrong ? s->pairs[pair].wrong_hits
             : s->failure.status  ? UNKNOWN
                                  : plan->hits[pair];
    w.host = s->host;
    w.uuid = s->info.uuid;
    w.flags = s->shared ? "shared" : "";
    w.drift = third_s(s, pair, SOAK_THIRDS - 1) / third_s(s, pair, 0);
    record_telemetry(r, &w, &s->reading, s->driver);
    row_derive(&w);
    return w;
}

verdict verdict_of_counts(rig *r, const soak_plan *plan, const soak_result *s) {
    verdict v = {s, .points_per_s = 1, .change = 1, .over_peers = NAN, .over_known = NAN};
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
        row *w = &v.rows[pair];
        *w = pair_row(r, plan, s, pair);
        error wrong = {0};
        if (s->pairs[pair].wrong)
            error_set(&wrong, STATUS_WRONG,
                      "%s gave a wrong count %" PRIu64 " time%s (%" PRIu64 " hits, not %" PRIu64
                      "); suspect an overclock, heat or a failing device",
                      pair_name(pair), s->pairs[pair].wrong, s->pairs[pair].wrong == 1 ? "" : "s", w->hits,
                      plan->hits[pair]);
        if (wrong.status || s->failure.status) record_failure(r, w, wrong.status ? &wrong : &s->failure);
        if (!v.fault.status) v.fault = wrong;
        v.points_per_s *= pow(w->points_per_s, 1.0 / PAIR_COUNT);
        v.change /= pow(w->drift, 1.0 / PAIR_COUNT);
    }
    if (s->failure.status) error_set(&v.fault, STATUS_FAILED, "%s", s->failure.message);
    if (v.fault.status) v.change = NAN;
    return v;
}

/* The higher of two middle values, so that slow devices up to half of all cannot hide each other. */
static double typical(double *rates, size_t count) {
    stats_median(rates, count);
    return count ? rates[count / 2] : NAN;
}

static double peers_rate(const verdict *all, size_t count, const verdict *v) {
    double *rates = allocate(count, sizeof *rates);
    size_t peers = 0;
    for (const verdict *other = all; other < all + count; other++)
        if (other != v && !isnan(other->points_per_s) && other->soak->info.threads == v->soak->info.threads &&
            !strcmp(other->soak->info.name, v->soak->info.name))
            rates[peers++] = other->points_per_s;
    const double rate = typical(rates, peers);
    free(rates);
    return rate;
}

/* NAN unless the source is the same model, and has all six configurations. */
static double source_rate(const source *s, const verdict *v) {
    double rate = strcmp(s->first->device_name, v->soak->info.name) ? NAN : 1;
    for (int pair = 0; pair < PAIR_COUNT && !isnan(rate); pair++) {
        const row_list *rows = &s->ok[v->rows[pair].kernel][pair];
        double found = NAN;
        for (size_t i = 0; i < rows->count; i++) {
            row any_seed = *rows->at[i];
            any_seed.seed = v->rows[pair].seed;
            if (!row_order_setup(&any_seed, &v->rows[pair])) found = any_seed.points_per_s;
        }
        rate *= pow(found, 1.0 / PAIR_COUNT);
    }
    return rate;
}

/* A CPU's name says too little of its clock and its neighbours for built-in results to judge it. */
static double known_rate(const dataset *known, size_t given, const verdict *v) {
    double *rates = allocate(known->source_count, sizeof *rates);
    size_t count = 0, users = 0;
    for (const source *s = known->sources; s < known->sources + known->source_count; s++) {
        if (s->machine >= given && (users || !s->gpu)) continue;
        if (!isnan(rates[count] = source_rate(s, v))) count++, users += s->machine < given;
    }
    const double rate = typical(rates, count);
    free(rates);
    return rate;
}

static shown likely_cause(const verdict *all, size_t count, const verdict *v) {
    const soak_result *s = v->soak;
    for (const verdict *other = all; other < all + count; other++)
        if (other != v && s->info.gpu && !strcmp(other->soak->info.uuid, s->info.uuid))
            return show("the card was named twice");
    if (s->shared) return show("another process is using it");
    if (telemetry_is_throttled(s->reading.throttle))
        return show("it is throttled (%.40s)", s->reading.throttle);
    if (v->change < 0.97) return show("it slowed under load, so check its cooling");
    return show(s->info.gpu ? "check its clocks and power limit in nvidia-smi"
                            : "look for other load on its cores");
}

void verdicts_judge_speed(verdict *all, size_t count, const dataset *known, size_t given, double tolerance) {
    for (verdict *v = all; v < all + count; v++) {
        v->over_peers = v->points_per_s / peers_rate(all, count, v);
        v->over_known = v->points_per_s / known_rate(known, given, v);
        const double worst = fmin(v->over_peers, v->over_known);
        if (worst < 1 - tolerance)
            error_set(&v->fault, STATUS_SLOW, "%.1f%% slower than %s; %s", 100 * (1 - worst),
                      worst == v->over_peers ? "the others of its model" : "the known results for its model",
                      likely_cause(all, count, v).text);
    }
}
