#include "bench/measure/sharing.h"

#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In seconds of waiting for each second. One busy process keeps a thread waiting for half of the time or
 * more, and the system's own housekeeping takes well under a hundredth of each core. */
#define QUIET_WAITING 0.2
#define QUIET_WAITING_PER_CORE 0.01

/* The file has the nanoseconds spent running, and then those spent waiting for a core. */
static double thread_waited_s(const char *schedstat_path) {
    FILE *file = fopen(schedstat_path, "re");
    if (!file) return 0; /* the thread has just ended */
    char line[128];
    const bool has_line = fgets(line, sizeof line, file);
    fclose(file);
    if (!has_line) return 0;
    return 1e-9 * strtod(strchrnul(line, ' '), NULL);
}

static double waited_s(const sharing_watch *watch) {
    if (watch->read_waited_s) return watch->read_waited_s();
    glob_t threads = {0};
    glob("/proc/self/task/*/schedstat", GLOB_NOSORT, NULL, &threads);
    double sum_s = 0;
    for (size_t i = 0; i < threads.gl_pathc; i++) sum_s += thread_waited_s(threads.gl_pathv[i]);
    globfree(&threads);
    return sum_s;
}

static void start_period(sharing_watch *watch, double now_s) {
    watch->start_s = now_s;
    watch->waited_at_start_s = waited_s(watch);
}

/* Threads do not wait while they have nothing to do, so a pause would make a period look quiet. */
void sharing_before_job(sharing_watch *watch, double now_s) {
    if (now_s - watch->last_job_ended_s > SHARING_PERIOD_S) start_period(watch, now_s);
}

bool sharing_after_job(sharing_watch *watch, double now_s, uint32_t threads, uint32_t cores) {
    watch->last_job_ended_s = now_s;
    if (threads > cores) {
        /* These threads wait for each other, which must not count against the next jobs. */
        start_period(watch, now_s);
        return true;
    }
    const double elapsed_s = now_s - watch->start_s;
    const bool period_is_whole = elapsed_s >= SHARING_PERIOD_S;
    if (watch->judged && !period_is_whole) return watch->shared;

    /* Until the first period is whole, only waiting that would be too much for all of it counts. */
    const double quiet_s =
        (QUIET_WAITING + QUIET_WAITING_PER_CORE * cores) * fmax(elapsed_s, SHARING_PERIOD_S);
    const double waiting_s = waited_s(watch) - watch->waited_at_start_s;
    /* A thread that ends takes its count with it. A period that has lost some shows nothing. */
    if (waiting_s >= 0) watch->shared = waiting_s > quiet_s;
    if (period_is_whole) {
        watch->judged = true;
        start_period(watch, now_s);
    }
    return watch->shared;
}
