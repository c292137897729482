#include "cpu/guard.h"

#include "core/portable.h"
#include "core/stop.h"

#include <errno.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#define TICK_SIGNAL SIGVTALRM
enum {
    TICK_NS = 20000000, /* of the thread's own time, so Ctrl-C is prompt even with many threads on a core */
    SIGNAL_STACK_BYTES = 1 << 16, /* the handler needs a stack of its own after endless recursion */
};

typedef struct {
    sigjmp_buf escape;
    volatile uint64_t heartbeat;
    uint64_t last_heartbeat;
    double last_change_s, timeout_s;
} guard;

static const int crash_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};

/* A signal handler has nowhere else to look. */
static _Thread_local guard *volatile active;
static struct sigaction earlier_handlers[NSIG];

/* Time on a core, so that a process that was suspended or kept waiting is not taken for a hung one. */
static double thread_time_s(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void on_tick(int number) {
    guard *g = active;
    if (!g) return;
    if (g->heartbeat != g->last_heartbeat) {
        g->last_heartbeat = g->heartbeat;
        g->last_change_s = thread_time_s();
    }
    if (stop_is_asked() || thread_time_s() - g->last_change_s > g->timeout_s) siglongjmp(g->escape, number);
}

static void on_crash(int number) {
    if (active) siglongjmp(active->escape, number);
    /* The crash is pibench's own. */
    sigaction(number, &earlier_handlers[number], NULL);
    raise(number);
}

static void install_handlers(void) {
    const struct sigaction crash = {.sa_handler = on_crash, .sa_flags = SA_ONSTACK};
    for (size_t i = 0; i < COUNT_OF(crash_signals); i++)
        sigaction(crash_signals[i], &crash, &earlier_handlers[crash_signals[i]]);
    const struct sigaction tick = {.sa_handler = on_tick, .sa_flags = SA_ONSTACK | SA_RESTART};
    sigaction(TICK_SIGNAL, &tick, NULL);
}

static bool start_ticks(timer_t *timer, error *err) {
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = TICK_SIGNAL};
    event._sigev_un._tid = (pid_t)syscall(SYS_gettid);
    if (timer_create(CLOCK_THREAD_CPUTIME_ID, &event, timer))
        return fail(err, STATUS_FAILED, "cannot start the timer that watches a sampler: %s", strerror(errno));
    const struct itimerspec period = {{0, TICK_NS}, {0, TICK_NS}};
    timer_settime(*timer, 0, &period, NULL);
    return true;
}

/* Returns 0, or the signal that ended the work. */
static int run_until_signal(guard *g, guarded_work *work, void *data) {
    const int number = sigsetjmp(g->escape, true);
    if (!number) {
        active = g;
        work(data, &g->heartbeat);
    }
    active = NULL;
    return number;
}

static bool explain_signal(int number, double timeout_s, error *err) {
    if (!stop_check(err)) return false;
    if (number == TICK_SIGNAL)
        return fail(
            err, STATUS_FAILED,
            "a sample ran for over %g s on the CPU; look for an endless loop, or raise --sample-timeout",
            timeout_s);
    const char *suspect = "an index out of range, a bad pointer or endless recursion";
    if (number == SIGFPE) suspect = "an integer division by zero";
    if (number == SIGABRT) suspect = "an assertion that fails, or an index out of range";
    return fail(err, STATUS_FAILED, "the sampler crashed on the CPU (%s); look for %s", strsignal(number),
                suspect);
}

bool guard_run(guarded_work *work, void *data, double timeout_s, error *err) {
    static pthread_once_t installed = PTHREAD_ONCE_INIT;
    pthread_once(&installed, install_handlers);
    timer_t timer;
    if (!start_ticks(&timer, err)) return false;
    const stack_t own_stack = {.ss_sp = must(malloc(SIGNAL_STACK_BYTES)), .ss_size = SIGNAL_STACK_BYTES};
    stack_t earlier_stack;
    sigaltstack(&own_stack, &earlier_stack);

    guard g = {.last_change_s = thread_time_s(), .timeout_s = timeout_s};
    const int number = run_until_signal(&g, work, data);

    timer_delete(timer);
    sigaltstack(&earlier_stack, NULL);
    free(own_stack.ss_sp);
    return !number || explain_signal(number, timeout_s, err);
}
