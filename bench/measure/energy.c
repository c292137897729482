#include "bench/measure/energy.h"

#include "bench/text/text.h"
#include "core/clock.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

#define SETTLE_S 0.1  /* the first step may cover time before the load began */
#define WINDOW_S 0.95 /* ten of the counter's steps, with room for one to come early */
#define GIVE_UP_S 2.0 /* on a counter that does not move */
enum { POLL_US = 1000 };

/* A reading takes milliseconds, in which the card would sit idle, so another thread takes them. */
typedef struct {
    const backend *card;
    double give_up_s;
    double power_w;
    atomic_bool done;
} counter_watch;

typedef struct {
    double energy_j, time_s;
} counter_step;

/* Waits for the counter's first step after a time. Returns false if none comes. */
static bool wait_for_step(counter_watch *watch, double not_before_s, counter_step *step) {
    double last_j = watch->card->read_energy_j(watch->card);
    while (!watch->done && clock_now_s() < watch->give_up_s) {
        usleep(POLL_US);
        step->energy_j = watch->card->read_energy_j(watch->card);
        step->time_s = clock_now_s();
        if (step->energy_j > last_j && step->time_s >= not_before_s) return true;
        last_j = step->energy_j;
    }
    return false;
}

static void *watch_counter(void *data) {
    counter_watch *watch = data;
    counter_step first, last;
    bool stepped = wait_for_step(watch, clock_now_s() + SETTLE_S, &first);
    if (stepped) stepped = wait_for_step(watch, first.time_s + WINDOW_S, &last);
    if (stepped) watch->power_w = (last.energy_j - first.energy_j) / (last.time_s - first.time_s);
    watch->done = true;
    return NULL;
}

/* A MIG slice's counter is that of its whole card. CUDA names one like "NVIDIA H100 MIG 1g.10gb". */
bool energy_can_be_measured(const backend *b) {
    if (!b->read_energy_j || text_has_word(b->info.name, "MIG")) return false;
    return !isnan(b->read_energy_j(b));
}

bool energy_measure_power(driver *d, double *power_w, error *err) {
    counter_watch watch = {.card = d->backend, .give_up_s = clock_now_s() + GIVE_UP_S, .power_w = NAN};
    pthread_t watcher;
    const bool started = pthread_create(&watcher, NULL, watch_counter, &watch) == 0;
    if (!started) return fail(err, STATUS_FAILED, "cannot start a thread");
    bool ok = true;
    piece_result unused;
    while (ok && !watch.done) ok = driver_checked_pass(d, &(pass){.wall_only = true}, &unused, err);
    watch.done = true;
    pthread_join(watcher, NULL);
    *power_w = watch.power_w;
    return ok;
}
