#include "bench/measure/energy.h"

#include "core/clock.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

#define SETTLE_S 0.1 /* the first step may cover time before the load began */
#define WINDOW_S 0.95
#define GIVE_UP_S 2.0

/* A reading takes milliseconds, in which the card would sit idle, so another thread takes them. */
typedef struct {
    const telemetry *telemetry;
    double power_w;
    atomic_bool done;
} meter;

static void *watch_counter(void *data) {
    meter *m = data;
    const double start_s = clock_now_s();
    double first_j = NAN, first_s = NAN, last_j = telemetry_energy_j(m->telemetry);
    while (!m->done && !isnan(last_j) && clock_now_s() < start_s + GIVE_UP_S) {
        const double now_j = telemetry_energy_j(m->telemetry), now_s = clock_now_s();
        if (now_j > last_j && now_s - first_s >= WINDOW_S) {
            m->power_w = (now_j - first_j) / (now_s - first_s);
            break;
        }
        if (now_j > last_j && isnan(first_j) && now_s > start_s + SETTLE_S) first_j = now_j, first_s = now_s;
        last_j = now_j;
        usleep(1000);
    }
    m->done = true;
    return NULL;
}

bool energy_measure(driver *d, const telemetry *t, uint64_t hits, double *power_w, error *err) {
    meter m = {.telemetry = t, .power_w = NAN};
    pthread_t watcher;
    if (pthread_create(&watcher, NULL, watch_counter, &m))
        return fail(err, STATUS_FAILED, "cannot start a thread");
    bool ok = true;
    for (piece_result result; ok && !m.done;)
        ok = driver_pass(d, &(pass){.wall_only = true}, &result, err) && audit_repeat(result.hits, hits, err);
    m.done = true;
    pthread_join(watcher, NULL);
    *power_w = m.power_w;
    return ok;
}
