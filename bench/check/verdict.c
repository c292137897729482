#include "bench/check/verdict.h"

#include "bench/measure/record.h"
#include "bench/stats/stats.h"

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
    w.hits = s->pairs[pair].wrong ? s->pairs[pair].wrong_hits : w.samples ? plan->hits[pair] : UNKNOWN;
    w.host = s->host;
    w.uuid = s->info.uuid;
    w.flags = s->shared ? "shared" : "";
    w.drift = third_s(s, pair, SOAK_THIRDS - 1) / third_s(s, pair, 0);
    record_telemetry(r, &w, &s->reading, s->driver);
    row_derive(&w);
    return w;
}

verdict verdict_of_counts(rig *r, const soak_plan *plan, const soak_result *s) {
    const bool failed = s->failure.status && s->failure.status != STATUS_STOPPED;
    verdict v = {s, .known_rate = NAN, .points_per_s = 1, .change = 1, .over_peers = NAN, .over_known = NAN};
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
        if (wrong.status || failed) record_failure(r, w, wrong.status ? &wrong : &s->failure);
        if (!v.fault.status) v.fault = wrong;
        v.points_per_s *= pow(w->points_per_s, 1.0 / PAIR_COUNT);
        v.change /= pow(w->drift, 1.0 / PAIR_COUNT);
    }
    if (failed) error_set(&v.fault, STATUS_FAILED, "%s", s->failure.message);
    if (v.fault.status) v.change = NAN;
    return v;
}

/* The higher of two middle values, so that slow devices up to half of all cannot hide each other. */
static double typical(double *rates, size_t count) {
    stats_sort(rates, count);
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

/* NAN unless the source is the same model, and has all six configurations, with any seed. */
static double source_rate(const source *s, const device_info *info, const soak_plan *plan) {
    double rate = strcmp(s->first->device_name, info->name) ? NAN : 1;
    for (int pair = 0; pair < PAIR_COUNT && !isnan(rate); pair++) {
        row key = record_key(info, &plan->configs[pair]);
        const row_list *rows = &s->ok[key.kernel][pair];
        double found = NAN;
        key.ranks = 1;
        for (size_t i = 0; i < rows->count; i++) {
            key.seed = rows->at[i]->seed;
            if (!row_order_setup(rows->at[i], &key) && !text_has_word(rows->at[i]->flags, "slow"))
                found = rows->at[i]->points_per_s;
        }
        rate *= pow(found, 1.0 / PAIR_COUNT);
    }
    return rate;
}

double verdict_known_rate(const dataset *known, const device_info *info, const soak_plan *plan) {
    double *rates = allocate(known->source_count, sizeof *rates);
    size_t count = 0;
    for (size_t i = 0; i < known->source_count; i++)
        if (!isnan(rates[count] = source_rate(&known->sources[i], info, plan))) count++;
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

void verdicts_judge_speed(verdict *all, size_t count, double tolerance) {
    for (verdict *v = all; v < all + count; v++) {
        v->over_peers = v->points_per_s / peers_rate(all, count, v);
        v->over_known = v->points_per_s / v->known_rate;
        const double worst = fmin(v->over_peers, v->over_known);
        if (worst < 1 - tolerance)
            error_set(&v->fault, STATUS_SLOW, "%.1f%% slower than %s; %s", 100 * (1 - worst),
                      worst == v->over_peers ? "the others of its model" : "the known results for its model",
                      likely_cause(all, count, v).text);
        for (int pair = 0; pair < PAIR_COUNT && v->fault.status == STATUS_SLOW; pair++) {
            v->rows[pair].flags = v->soak->shared ? "slow shared" : "slow";
            v->rows[pair].reason = v->fault.message;
        }
    }
}
