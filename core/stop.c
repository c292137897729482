#include "core/stop.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

/* Both are facts about the whole process, and a signal handler has nowhere else to write. */
static atomic_int caught_signal;
static atomic_bool card_is_stuck;

enum { GRACE_S = 5 }; /* then a program that is stuck on a full pipe or a hung card dies of the signal */

void stop_obey(void) {
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    if (caught_signal) raise(caught_signal);
}

static void note_signal(int number) {
    if (number == SIGALRM) stop_obey();
    if (!caught_signal) alarm(GRACE_S);
    caught_signal = number;
}

void stop_catch_signals(void) {
    const struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGALRM, &action, NULL);
    signal(SIGXFSZ, SIG_IGN); /* a file-size limit is then reported like a full disk */
}

bool stop_is_asked(void) { return caught_signal; }

bool stop_check(error *err) {
    if (stop_is_asked()) return fail(err, STATUS_STOPPED, "stopped");
    return true;
}

void stop_note_stuck_card(void) { card_is_stuck = true; }
bool stop_card_is_stuck(void) { return card_is_stuck; }
