#include "bench/check/verdict.h"

#include "bench/jobs/describe.h"
#include "bench/results/experiments.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SLOWED_UNDER_LOAD 0.97 /* a healthy card's thirds differ by well under 1% */

static double seconds_in_third(const pair_tally *tally, int third) {
    return tally->count_s[third] / (double)tally->repeats[third];
}

/* The time is the mean, and not the median, so that a card that stalls now and then shows. */
static void record_thirds(row *into, const pair_tally *tally) {
    samples thirds = {0};
    double seconds = 0;
    into->samples = 0;
    for (int third = 0; third < SOAK_THIRDS; third++) {
        if (tally->repeats[third]) samples_add(&thirds, seconds_in_third(tally, third));
        into->samples += tally->repeats[third];
        seconds += tally->count_s[third];
    }
    into->time = samples_interval(&thirds);
    into->time.median = seconds / (double)into->samples;
    if (into->time.low > into->time.median) into->time.low = into->time.median;
    if (into->time.high < into->time.median) into->time.high = into->time.median;
    into->drift = seconds_in_third(tally, SOAK_THIRDS - 1) / seconds_in_third(tally, 0);
}

static row make_row(recorder *r, const soak_plan *plan, const soak_result *soak, int pair) {
    const pair_tally *tally = &soak->pairs[pair];
    row made = record_start(r, &soak->info, &plan->configs[pair]);
    made.experiment = EXPERIMENT_CHECK;
    made.host = soak->host;
    made.uuid = soak->info.uuid;
    made.bus_id = soak->info.bus_id;
    record_thirds(&made, tally);
    if (made.samples) made.hits = plan->hits[pair];
    if (tally->wrong) made.hits = tally->wrong_hits;
    record_conditions(r, &made, &soak->reading);
    row_derive(&made);
    return made;
}

static error wrong_count(const soak_plan *plan, const pair_tally *tally, int pair) {
    error wrong = {0};
    error_set(&wrong, STATUS_WRONG,
              "%s gave a wrong count %s (%" PRIu64 " hits, not %" PRIu64
              "); suspect an overclock, heat or a failing device",
              pair_name(pair), show_many(tally->wrong, "time").text, tally->wrong_hits, plan->hits[pair]);
    return wrong;
}

verdict verdict_of_counts(recorder *r, const soak_plan *plan, const soak_result *soak) {
    verdict v = {soak, .points_per_s = 1, .change = 1, .over_peers = NAN, .over_known = NAN};
    error failure = {0};
    if (soak->failure.status && soak->failure.status != STATUS_STOPPED)
        error_set(&failure, STATUS_FAILED, "%s", soak->failure.message);
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
        row *made = &v.rows[pair];
        *made = make_row(r, plan, soak, pair);
        if (soak->pairs[pair].wrong) {
            const error wrong = wrong_count(plan, &soak->pairs[pair], pair);
            record_failure(r, made, &wrong);
            error_take(&v.fault, &wrong);
        } else if (failure.status) {
            record_failure(r, made, &failure);
        }
        v.known.of[pair] = NAN;
        v.points_per_s *= pow(made->points_per_s, 1.0 / PAIR_COUNT);
        v.change /= pow(made->drift, 1.0 / PAIR_COUNT);
    }
    error_take(&v.fault, &failure);
    if (v.fault.status) v.change = NAN;
    return v;
}

static pair_rates typical_rates(const pair_rates *devices, size_t count) {
    pair_rates typical;
    double *rates = allocate(count, sizeof *rates);
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
        for (size_t i = 0; i < count; i++) rates[i] = devices[i].of[pair];
        typical.of[pair] = stats_higher_median(rates, count);
    }
    free(rates);
    return typical;
}

static pair_rates own_rates(const verdict *v) {
    pair_rates rates;
    for (int pair = 0; pair < PAIR_COUNT; pair++) rates.of[pair] = v->rows[pair].points_per_s;
    return rates;
}

static bool is_peer(const verdict *other, const verdict *v) {
    const device_info *a = &other->soak->info, *b = &v->soak->info;
    return other != v && !isnan(other->points_per_s) && a->threads == b->threads &&
           text_equal(a->name, b->name);
}

static pair_rates peers_rates(const verdict *all, size_t count, const verdict *v) {
    pair_rates *peers = allocate(count, sizeof *peers);
    size_t peer_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!is_peer(&all[i], v)) continue;
        peers[peer_count] = own_rates(&all[i]);
        peer_count++;
    }
    const pair_rates typical = typical_rates(peers, peer_count);
    free(peers);
    return typical;
}

/* A yardstick that is too slow would pass a slow device. Only a card's `shared` flag is certain. */
static bool is_fit_to_judge_by(const row *known) {
    if (text_has_word(known->flags, "slow")) return false;
    return !(row_is_gpu(known) && text_has_word(known->flags, "shared"));
}

/* A row of the same configuration will do, with any seed. */
static double rate_in_source(const source *s, const device_info *info, const config *c) {
    if (!text_equal(s->first->device_name, info->name)) return NAN;
    row key = describe_as_row(info, c);
    const row_list *rows = &s->ok[key.kernel][row_pair(&key)];
    double rate = NAN;
    for (size_t i = 0; i < rows->count; i++) {
        const row *known = rows->at[i];
        key.seed = known->seed;
        const bool same_setup = row_order_setup(known, &key) == 0;
        if (same_setup && is_fit_to_judge_by(known)) rate = known->points_per_s;
    }
    return rate;
}

static pair_rates rates_in_source(const source *s, const device_info *info, const soak_plan *plan) {
    pair_rates rates;
    for (int pair = 0; pair < PAIR_COUNT; pair++)
        rates.of[pair] = rate_in_source(s, info, &plan->configs[pair]);
    return rates;
}

static bool has_all_pairs(const pair_rates *rates) {
    for (int pair = 0; pair < PAIR_COUNT; pair++)
        if (isnan(rates->of[pair])) return false;
    return true;
}

pair_rates verdict_known_rates(const dataset *known, const device_info *info, const soak_plan *plan) {
    pair_rates *found = allocate(known->source_count + 1, sizeof *found);
    size_t count = 0;
    for (size_t i = 0; i < known->source_count; i++) {
        found[count] = rates_in_source(&known->sources[i], info, plan);
        if (has_all_pairs(&found[count])) count++;
    }
    const pair_rates typical = typical_rates(found, count);
    free(found);
    return typical;
}

static bool is_named_twice(const verdict *all, size_t count, const verdict *v) {
    for (size_t i = 0; i < count; i++)
        if (&all[i] != v && text_equal(all[i].soak->info.uuid, v->soak->info.uuid)) return true;
    return false;
}

static shown likely_cause(const verdict *all, size_t count, const verdict *v) {
    const soak_result *soak = v->soak;
    if (!soak->info.gpu) return show("look for other load on its cores, or on a virtual one's host");
    if (is_named_twice(all, count, v)) return show("the card was named twice");
    if (soak->reading.shared) return show("another process is using it");
    if (soak->reading.throttle)
        return show("it is throttled (%.45s)", sensors_name_throttle(&soak->reading).text);
    if (v->change < SLOWED_UNDER_LOAD) return show("it slowed under load, so check its cooling");
    return show("check its clocks and power limit in nvidia-smi");
}

typedef struct {
    double ratio; /* NAN with nothing to judge by */
    int pair;
    int slow_pairs; /* past the tolerance */
} shortfall;

static shortfall worst_pair(const verdict *v, const pair_rates *yardstick, double tolerance) {
    shortfall worst = {NAN};
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
        const double ratio = v->rows[pair].points_per_s / yardstick->of[pair];
        if (ratio < 1 - tolerance) worst.slow_pairs++;
        if (isnan(ratio) || ratio >= worst.ratio) continue;
        worst.ratio = ratio;
        worst.pair = pair;
    }
    return worst;
}

static void judge_by(verdict *v, shortfall worst, const char *yardstick, shown cause) {
    if (!worst.slow_pairs) return;
    error_set(
        &v->fault, STATUS_SLOW, "%.1f%% slower than %s in %s, with %d of the %d pairs past the tolerance; %s",
        100 * (1 - worst.ratio), yardstick, pair_name(worst.pair), worst.slow_pairs, PAIR_COUNT, cause.text);
}

/* Reaching its power or heat limit is how a healthy card regulates itself. These two are emergency brakes. */
static void judge_by_sensors(verdict *v) {
    const unsigned causes = v->soak->reading.throttle;
    if (causes & THROTTLE_POWER_BRAKE)
        error_set(&v->fault, STATUS_SLOW, "its power brake came on; check the power supply and its cables");
    if (causes & THROTTLE_HARDWARE)
        error_set(&v->fault, STATUS_SLOW,
                  "it went into hardware slowdown; check its cooling and its power supply");
}

static void flag_rows_slow(verdict *v) {
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
        v->rows[pair].flags = v->soak->reading.shared ? "slow shared" : "slow";
        v->rows[pair].reason = v->fault.message;
    }
}

void verdicts_judge_speed(verdict *all, size_t count, double tolerance) {
    for (size_t i = 0; i < count; i++) {
        verdict *v = &all[i];
        const pair_rates peers = peers_rates(all, count, v);
        const shortfall beside_peers = worst_pair(v, &peers, tolerance);
        const shortfall beside_known = worst_pair(v, &v->known, tolerance);
        v->over_peers = beside_peers.ratio;
        v->over_known = beside_known.ratio;
        judge_by_sensors(v);
        judge_by(v, beside_peers, "the others of its model", likely_cause(all, count, v));
        judge_by(v, beside_known, "the known results for its model", likely_cause(all, count, v));
        if (v->fault.status == STATUS_SLOW) flag_rows_slow(v);
    }
}

bool verdict_judged_speed(const verdict *v) { return !isnan(v->over_peers) || !isnan(v->over_known); }
