#include "core/stop.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static atomic_int caught; /* a signal handler has nowhere else to write */

enum { GRACE_S = 5 }; /* for a program that is stuck on a full pipe or a hung card */

void stop_obey(void) {
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    if (caught) raise(caught);
}

static void note(int number) {
    if (number == SIGALRM) stop_obey();
    if (!caught) alarm(GRACE_S);
    caught = number;
}

void stop_catch_signals(void) {
    const struct sigaction action = {.sa_handler = note, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGALRM, &action, NULL);
    signal(SIGXFSZ, SIG_IGN); /* a file-size limit is then reported like a full disk */
}

bool stop_check(error *err) { return !caught || fail(err, STATUS_STOPPED, "stopped"); }
