#include "bench/check/soak.h"

#include "bench/measure/driver.h"
#include "core/clock.h"

#include <math.h>

/* Each pair gets several turns in each third of the time, so that all pairs see the same heat. A turn must be
 * long beside the seeding that starts it, or the card would not be kept at full load. */
#define TURNS_PER_PAIR 12
#define LONGEST_TURN_S 0.25
enum { UNTIMED = -1 }; /* in place of a third: the first round only warms the device up */

typedef struct {
    backend *backend;
    const soak_plan *plan;
    soak_listener listener;
    soak_result *result;
    double points_per_s[PAIR_COUNT]; /* as last seen, which spares each turn a cautious first piece */
} soaking;

static void tell_listener(const soaking *s) {
    if (s->listener.progress) s->listener.progress(s->listener.data, s->result);
}

static bool after_piece(void *data, const piece_request *request, const piece_result *result, error *err) {
    (void)request, (void)result, (void)err;
    tell_listener(data);
    return true;
}

static void tally_repeat(pair_tally *tally, const piece_result *counted, uint64_t right_hits, int third) {
    if (counted->hits != right_hits) {
        tally->wrong++;
        tally->wrong_hits = counted->hits;
    }
    if (third == UNTIMED) return;
    tally->repeats[third]++;
    tally->count_s[third] += counted->count_s;
}

static bool take_turn(soaking *s, int pair, int third) {
    const double turn_s = fmin(s->plan->duration_s / (PAIR_COUNT * TURNS_PER_PAIR), LONGEST_TURN_S);
    const double end_s = clock_now_s() + turn_s;
    error *err = &s->result->failure;
    driver d;
    if (!driver_start(&d, s->backend, &s->plan->configs[pair], err)) return false;
    d.points_per_s = s->points_per_s[pair];
    const pass counting = {.observer = {.after = after_piece, .data = s}};
    do {
        piece_result counted;
        if (!driver_pass(&d, &counting, &counted, err)) return false;
        tally_repeat(&s->result->pairs[pair], &counted, s->plan->hits[pair], third);
    } while (clock_now_s() < end_s);
    s->points_per_s[pair] = d.points_per_s;
    return true;
}

static bool take_round(soaking *s, int third) {
    for (int pair = 0; pair < PAIR_COUNT; pair++)
        if (!take_turn(s, pair, third)) return false;
    const sensor_reading now = backend_read_sensors(s->backend, true);
    sensors_merge(&s->result->reading, &now);
    return true;
}

void soak(backend *b, const soak_plan *plan, soak_listener listener, soak_result *result) {
    soaking s = {b, plan, listener, result};
    result->reading = sensors_unknown();
    const double start_s = clock_now_s();
    if (!take_round(&s, UNTIMED)) return;
    int third = 0;
    while (third < SOAK_THIRDS) {
        if (!take_round(&s, third)) return;
        const double share_of_time = (clock_now_s() - start_s) / plan->duration_s;
        third = (int)fmin(SOAK_THIRDS * share_of_time, SOAK_THIRDS);
    }
}
