#include "bench/check/worker.h"

#include "bench/devices/open.h"
#include "core/clock.h"
#include "core/stop.h"
#include "cpu/cpu.h"
#include "cpu/host.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define SILENCE_LIMIT_S 10.0 /* a piece is meant to take 0.2 s */
#define STOP_LIMIT_S 1.0     /* after Ctrl-C, so that the verdicts come out before the program is ended */
enum { POLL_US = 2000 };

#define HANG_ADVICE "; look for Xid lines in dmesg"

struct worker {
    device_address address;
    uint32_t cores;
    gpu_survey gpus;
    soak_plan plan;
    backend *device;
    void (*task)(worker *self);
    soak_result own; /* the thread's, while it runs */
    pthread_t thread;
    bool running;   /* a thread has been started and not joined */
    bool abandoned; /* it hung, and may yet wake, so nothing that it uses can be freed */
    atomic_bool finished;

    pthread_mutex_t lock; /* over the next two */
    soak_result published;
    double published_s;
};

static void publish(void *data, const soak_result *so_far) {
    worker *w = data;
    pthread_mutex_lock(&w->lock);
    w->published = *so_far;
    w->published_s = clock_now_s();
    pthread_mutex_unlock(&w->lock);
}

static void *run_task(void *data) {
    worker *w = data;
    host_unbind_thread();
    w->task(w);
    publish(w, &w->own);
    w->finished = true;
    return NULL;
}

static void start_task(worker *w, void (*task)(worker *self)) {
    if (w->abandoned || w->own.failure.status) return;
    w->task = task;
    w->finished = false;
    publish(w, &w->own);
    w->running = pthread_create(&w->thread, NULL, run_task, w) == 0;
    if (w->running) return;
    error_set(&w->own.failure, STATUS_FAILED,
              "no thread could be started to load it at the same time as the others");
    publish(w, &w->own);
}

static double silent_for_s(worker *w) {
    pthread_mutex_lock(&w->lock);
    const double published_s = w->published_s;
    pthread_mutex_unlock(&w->lock);
    return clock_now_s() - published_s;
}

/* Returns false if the thread has hung. */
static bool await_task(worker *w, double deadline_s, double silence_limit_s) {
    if (!w->running) return !w->abandoned;
    /* Time is counted in polls too, so that a process that was suspended does not blame its cards. */
    enum { POLLS_TO_BE_SURE = 100 };
    int late_polls = 0;
    while (!w->finished && late_polls < POLLS_TO_BE_SURE) {
        usleep(POLL_US);
        const double limit_s = stop_is_asked() ? STOP_LIMIT_S : silence_limit_s;
        const bool late = clock_now_s() > deadline_s || silent_for_s(w) > limit_s;
        late_polls = late ? late_polls + 1 : 0;
    }
    w->running = false;
    w->abandoned = !w->finished;
    if (w->abandoned) {
        pthread_detach(w->thread);
        stop_note_stuck_card();
    } else {
        pthread_join(w->thread, NULL);
    }
    return !w->abandoned;
}

static void copy_published(worker *w, soak_result *result) {
    pthread_mutex_lock(&w->lock);
    *result = w->published;
    pthread_mutex_unlock(&w->lock);
}

static worker *new_worker(void) {
    worker *w = allocate(1, sizeof *w);
    pthread_mutex_init(&w->lock, NULL);
    w->own.reading = sensors_unknown();
    gethostname(w->own.host, sizeof w->own.host - 1);
    return w;
}

static void look_for_gpus(worker *w) { w->gpus = gpu_look(); }

gpu_survey worker_look_for_gpus(double deadline_s) {
    worker *w = new_worker();
    gpu_survey found = {0};
    start_task(w, look_for_gpus);
    const bool answered = await_task(w, deadline_s, INFINITY);
    if (answered) {
        found = w->gpus;
        error_take(&found.why, &w->own.failure);
    } else {
        error_set(&found.why, STATUS_FAILED, "the driver hangs when asked for its cards" HANG_ADVICE);
    }
    worker_close(w);
    return found;
}

static void open_cpu(worker *w) {
    w->device = cpu_open(w->cores);
    w->own.info = w->device->info;
}

/* The card is described first, so that it can be named even if opening it hangs. */
static void open_card(worker *w) {
    error *err = &w->own.failure;
    if (!device_check_present(&w->gpus, w->address.index, err)) return;
    if (!gpu_describe(w->address.index, &w->own.info, err)) return;
    publish(w, &w->own);
    w->device = gpu_open(w->address.index, err);
    if (w->device) w->own.info = w->device->info;
}

worker *worker_open(device_address address, const gpu_survey *gpus, uint32_t cores) {
    worker *w = new_worker();
    w->address = address;
    w->gpus = *gpus;
    w->cores = cores;
    w->own.info = (device_info){.name = "unknown", .gpu = address.gpu, .members = 1, .ranks = 1};
    snprintf(w->own.info.id, sizeof w->own.info.id, address.gpu ? "gpu:%u" : "cpu", address.index);
    start_task(w, address.gpu ? open_card : open_cpu);
    return w;
}

void worker_await_opening(worker *w, double deadline_s, soak_result *result) {
    const bool answered = await_task(w, deadline_s, INFINITY);
    copy_published(w, result);
    if (answered) return;
    stop_check(&result->failure); /* after Ctrl-C it had too little time to be blamed */
    error_set(&result->failure, STATUS_FAILED, "it hangs on being opened" HANG_ADVICE);
}

static void soak_device(worker *w) { soak(w->device, &w->plan, (soak_listener){publish, w}, &w->own); }

void worker_soak(worker *w, const soak_plan *plan) {
    w->plan = *plan;
    start_task(w, soak_device);
}

void worker_await_soak(worker *w, soak_result *result) {
    const bool hung_before = w->abandoned;
    const bool answered = await_task(w, INFINITY, SILENCE_LIMIT_S);
    copy_published(w, result);
    if (!answered)
        error_set(&result->failure, STATUS_FAILED, "%s" HANG_ADVICE,
                  hung_before ? "it hangs on being opened" : "it hung under load");
}

void worker_close(worker *w) {
    if (w->abandoned) return;
    if (w->device) w->device->close(w->device);
    pthread_mutex_destroy(&w->lock);
    free(w);
}
