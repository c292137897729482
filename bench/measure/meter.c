#include "bench/measure/meter.h"

#include "bench/measure/energy.h"
#include "bench/measure/sharing.h"
#include "core/clock.h"
#include "cpu/cpu.h"
#include "cpu/host.h"

#include <math.h>
#include <stdlib.h>

#define GPU_CAP_S 0.25 /* a GPU's samples are steadier, and so need less time */
#define CPU_CAP_S 0.5
#define ONCE_S 1.5 /* a job this long averages its own noise, and repeating it would be a wait */

#define WARM_UP_S 0.2    /* for clocks to rise */
#define STAYS_WARM_S 0.5 /* before they fall again */
#define TINY_JOB_S 1e-3  /* such a job is all latency, so a few passes warm what it uses */
enum { TINY_JOB_WARM_UPS = 5, PART_SAMPLES = 3 };

#define PROCESS_LIST_LASTS_S 0.5 /* listing a card's processes takes milliseconds */

typedef struct {
    const backend *backend;
    double warm_until_s, processes_listed_s;
    sharing_watch cores;
    bool shared, warned;
} device_state;

struct meter {
    console *notices;
    recorder recorder;
    backend *cpu;
    answer_book answers;
    device_state *devices;
    size_t device_count;
};

meter *meter_open(const char *label, console *notices) {
    meter *m = allocate(1, sizeof *m);
    *m = (meter){.notices = notices, .recorder = {label}, .cpu = cpu_open(host_cores())};
    return m;
}

void meter_close(meter *m) {
    if (!m) return;
    m->cpu->close(m->cpu);
    answer_book_free(&m->answers);
    recorder_free(&m->recorder);
    free(m->devices);
    free(m);
}

recorder *meter_recorder(meter *m) { return &m->recorder; }
backend *meter_cpu(const meter *m) { return m->cpu; }

static device_state *state_of(meter *m, const backend *b) {
    for (size_t i = 0; i < m->device_count; i++)
        if (m->devices[i].backend == b) return &m->devices[i];
    m->devices = grow(m->devices, m->device_count, sizeof *m->devices);
    device_state *added = &m->devices[m->device_count];
    m->device_count++;
    *added = (device_state){b};
    return added;
}

effort effort_default(const device_info *info, bool verify_every_stream) {
    return (effort){.cap_s = info->gpu ? GPU_CAP_S : CPU_CAP_S,
                    .once_s = ONCE_S,
                    .verify_every_stream = verify_every_stream};
}

double effort_cost_s(const device_info *info, const effort *e, double job_s) {
    if (job_s > e->once_s) return job_s;
    return job_s + timing_sample_cost_s(info, e->cap_s, job_s);
}

static bool is_warm(meter *m, const backend *b) { return clock_now_s() < state_of(m, b)->warm_until_s; }

void meter_note_busy(meter *m, const backend *b) {
    state_of(m, b)->warm_until_s = clock_now_s() + STAYS_WARM_S;
}

bool meter_warm_up(meter *m, driver *d, double seconds, error *err) {
    if (is_warm(m, d->backend)) return true;
    return timing_keep_busy(d, fmin(seconds, WARM_UP_S), err);
}

/* A first pass may be slow for waking threads, so a short job is judged by its second. */
static bool warm_up_after(driver *d, const piece_result *first, error *err) {
    if (first->wall_s > WARM_UP_S) return true;
    piece_result second;
    if (!driver_checked_pass(d, &(pass){0}, &second, err)) return false;
    const bool tiny = fmin(first->wall_s, second.wall_s) < TINY_JOB_S;
    const double left_s =
        tiny ? TINY_JOB_WARM_UPS * second.wall_s : WARM_UP_S - first->wall_s - second.wall_s;
    return timing_keep_busy(d, left_s, err);
}

sensor_reading meter_read_conditions(meter *m, backend *b) {
    device_state *state = state_of(m, b);
    const bool list_processes =
        b->info.gpu && clock_now_s() > state->processes_listed_s + PROCESS_LIST_LASTS_S;
    sensor_reading reading = backend_read_sensors(b, list_processes);
    if (list_processes) {
        state->shared = reading.shared;
        state->processes_listed_s = clock_now_s();
    }
    reading.shared = state->shared;
    if (state->shared && !state->warned) {
        const char *who =
            b->info.gpu ? "another process is computing" : "threads are taking turns with others";
        console_notice(m->notices, "%s on %s, so its times are too long; those rows are flagged 'shared'",
                       who, b->info.id);
        state->warned = true;
    }
    return reading;
}

bool meter_verify(meter *m, driver *d, bool every_stream, error *err) {
    const audit whole = {m->cpu, every_stream};
    if (d->config.job.sampler && !audit_draws(&whole, d->backend, &d->config, err)) return false;
    piece_result unused;
    if (!d->backend->prepare(d->backend, &d->config, &d->launch, err)) return false;
    return audit_job(&whole, d, &unused, err);
}

typedef struct {
    piece piece;
    uint64_t hits;
} counted_piece;

static bool remember_piece(void *data, const piece_request *request, const piece_result *result, error *err) {
    (void)err;
    *(counted_piece *)data = (counted_piece){request->piece, result->hits};
    return true;
}

/* One measurement in progress. */
typedef struct {
    meter *meter;
    const effort *effort;
    driver driver;
    timings times;
    uint32_t threads; /* of the CPU, that really ran */
} measurement;

/* A long job is timed once, in a pass of its own. If verification left off before the job's end, pi's last
 * piece is then counted again and verified. */
static bool time_once(measurement *self, error *err) {
    const bool wholly_verified = self->driver.answered;
    counted_piece last = {0};
    const pass how = {.observer = {.after = remember_piece, .data = &last},
                      .console = self->meter->notices,
                      .deadline_s = self->effort->deadline_s};
    run_times times;
    if (!timing_whole_job(&self->driver, how, 0, &times, err)) return false;
    timings_add(&self->times, &times);
    self->threads = times.threads;
    if (wholly_verified || self->driver.config.job.sampler) return true;
    return audit_pi_piece(&(audit){self->meter->cpu}, &self->driver, &last.piece, last.hits, err);
}

/* Verifying a long job to its end would take as long again as timing it, so that is left off once the job is
 * seen to be long, unless every stream was asked for. */
static bool verify(measurement *self, piece_result *verified, bool *is_long, error *err) {
    const effort *e = self->effort;
    audit how = {self->meter->cpu, e->verify_every_stream, self->meter->notices, e->deadline_s};
    if (!e->verify_every_stream) how.deadline_s = clock_now_s() + e->once_s;
    error outcome = {0};
    audit_job(&how, &self->driver, verified, &outcome);
    const bool left_off = outcome.status == STATUS_OUT_OF_TIME && !e->verify_every_stream;
    *is_long = left_off || verified->wall_s > e->once_s;
    if (!left_off) error_take(err, &outcome);
    return !err->status;
}

static bool verify_and_time(measurement *self, error *err) {
    backend *b = self->driver.backend;
    device_state *state = state_of(self->meter, b);
    const bool was_warm = is_warm(self->meter, b);
    piece_result verified;
    bool is_long;
    if (!verify(self, &verified, &is_long, err)) return false;
    self->threads = verified.threads;

    if (!b->info.gpu) sharing_before_job(&state->cores, clock_now_s());
    if (is_long) {
        if (!time_once(self, err)) return false;
    } else {
        if (!was_warm && !warm_up_after(&self->driver, &verified, err)) return false;
        if (!timing_sample(&self->driver, self->effort->cap_s, &self->times, err)) return false;
    }
    if (!b->info.gpu)
        state->shared = sharing_after_job(&state->cores, clock_now_s(), self->threads, b->info.threads);
    /* A tiny job keeps a warm device warm, but is too little to warm a cold one. */
    const bool tiny = samples_interval(&self->times.total).median < TINY_JOB_S;
    if (was_warm || !tiny) meter_note_busy(self->meter, b);
    return true;
}

static bool measure_into(measurement *self, backend *b, const config *c, row *made, error *err) {
    meter *m = self->meter;
    if (c->job.sampler && !audit_draws(&(audit){m->cpu}, b, c, err)) return false;
    const bool started = driver_start(&self->driver, b, c, err);
    record_launch(&m->recorder, made, &self->driver.launch);
    if (!started) return false;
    if (!verify_and_time(self, err)) return false;
    if (self->threads) made->threads = self->threads;
    record_timings(made, &self->times);
    if (self->effort->energy) {
        if (!energy_measure_power(&self->driver, &made->power_w, err)) return false;
        made->energy_j = made->power_w * made->time.median;
        meter_note_busy(m, b);
    }
    const sensor_reading conditions = meter_read_conditions(m, b);
    record_conditions(&m->recorder, made, &conditions);
    return answer_book_check(&m->answers, &c->job, &self->driver.answer, b->info.id, c->kernel, err);
}

bool meter_measure(meter *m, backend *b, const config *c, const effort *e, row *made, error *err) {
    measurement self = {m, e};
    *made = record_start(&m->recorder, &b->info, c);
    const bool ok = measure_into(&self, b, c, made, err);
    if (self.driver.answered) record_answer(made, c, &self.driver.answer);
    if (ok)
        row_derive(made);
    else
        record_failure(&m->recorder, made, err);
    return ok;
}

void meter_remember(meter *m, const job *j, const row *earlier) {
    const answer given =
        j->sampler ? (answer){0, earlier->estimate, earlier->std_error} : (answer){earlier->hits};
    error already_in_the_file = {0}; /* two earlier rows that disagree */
    answer_book_check(&m->answers, j, &given, earlier->device, (kernel_id)earlier->kernel,
                      &already_in_the_file);
}

bool meter_rate_of_part(backend *b, const config *c, uint64_t points, double *points_per_s, error *err) {
    config part = *c;
    part.job.points = min_u64(points, c->job.points);
    const double share = (double)part.job.points / (double)c->job.points;
    part.job.grid = (uint64_t)ceil(share * (double)job_streams(&c->job));
    part.job.block = 1;
    driver d;
    if (!driver_start(&d, b, &part, err)) return false;
    timings t = {0};
    for (int i = 0; i < PART_SAMPLES; i++) {
        run_times times;
        if (!timing_whole_job(&d, (pass){0}, 0, &times, err)) return false;
        timings_add(&t, &times);
    }
    *points_per_s = (double)part.job.points / samples_interval(&t.total).median;
    return true;
}
