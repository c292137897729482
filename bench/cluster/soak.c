#include "bench/cluster/soak.h"

#include "bench/measure/drive.h"
#include "core/clock.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Each turn must be long beside the seeding that starts it, or the card would not be kept at full load. */
#define TURNS_PER_PAIR 12
#define LONGEST_TURN_S 0.25

/* The first round is not timed: it warms the device up. */
static bool take_turn(backend *b, const soak_plan *plan, int pair, int third, double *rate,
                      soak_result *result) {
    const double end_s =
        clock_now_s() + fmin(plan->duration_s / (PAIR_COUNT * TURNS_PER_PAIR), LONGEST_TURN_S);
    driver run;
    if (!driver_start(&run, b, &plan->configs[pair], &result->failure)) return false;
    run.points_per_s = *rate;
    do {
        piece_result counted;
        if (!driver_pass(&run, &(pass){0}, &counted, &result->failure)) return false;
        if (counted.hits != plan->hits[pair]) {
            result->pairs[pair].wrong++;
            result->pairs[pair].wrong_hits = counted.hits;
        }
        if (third < 0) continue;
        result->pairs[pair].repeats[third]++;
        result->pairs[pair].count_s[third] += counted.count_s;
    } while (clock_now_s() < end_s);
    *rate = run.points_per_s;
    return true;
}

static void read_sensors(const telemetry *t, soak_result *result) {
    const telemetry_reading now = telemetry_read(t);
    if (!telemetry_is_throttled(result->reading.throttle) || telemetry_is_throttled(now.throttle))
        result->reading = now;
    result->shared |= telemetry_is_shared(t);
}

void soak(backend *b, const soak_plan *plan, soak_result *result) {
    telemetry *t = telemetry_open(&b->info);
    *result = (soak_result){.info = b->info, .reading = telemetry_read(NULL)};
    gethostname(result->host, sizeof result->host - 1);
    snprintf(result->driver, sizeof result->driver, "%s", telemetry_driver(t));
    double rates[PAIR_COUNT] = {0};
    const double start_s = clock_now_s();
    bool ok = true;
    for (int round = 0; ok && (round < 2 || clock_now_s() - start_s < plan->duration_s); round++) {
        const int third = round < 2 ? round - 1
                                    : (int)fmin(SOAK_THIRDS * (clock_now_s() - start_s) / plan->duration_s,
                                                SOAK_THIRDS - 1);
        for (int pair = 0; pair < PAIR_COUNT && ok; pair++)
            ok = take_turn(b, plan, pair, third, &rates[pair], result);
        if (ok) read_sensors(t, result);
    }
    telemetry_close(t);
}
