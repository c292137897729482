#include "bench/measure/stop.h"

#include <signal.h>
#include <stdatomic.h>

static atomic_int caught; /* a signal handler has nowhere else to write */

static void note(int number) { caught = number; }

void stop_catch_signals(void) {
    const struct sigaction action = {.sa_handler = note, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    signal(SIGXFSZ, SIG_IGN); /* a file-size limit is then reported like a full disk */
}

int stop_signal(void) { return caught; }

bool stop_check(error *err) { return !caught || fail(err, STATUS_STOPPED, "stopped"); }
