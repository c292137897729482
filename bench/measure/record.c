#include "bench/measure/record.h"

#include "bench/stats/stats.h"
#include "bench/version.h"
#include "core/clock.h"

#include <math.h>
#include <string.h>

#define CLOCK_GRAIN_S 2e-6 /* an interval narrower than this is not noise, however short the job */
enum { RECENT_TEXTS = 32 };

const char *record_text(rig *r, const char *text) {
    for (size_t i = r->texts.count; i && i + RECENT_TEXTS > r->texts.count; i--)
        if (!strcmp(r->texts.items[i - 1], text)) return r->texts.items[i - 1];
    return text_list_add(&r->texts, must(strdup(text)));
}

row record_key(const device_info *info, const config *c) {
    row w = row_blank();
    w.device = info->id;
    w.device_name = info->name;
    w.kernel = (int)c->kernel;
    w.rng = (int)c->job.rng;
    w.precision = (int)c->job.precision;
    w.seed = c->job.seed;
    w.grid = c->job.grid;
    w.block = c->job.block;
    w.points = c->job.points;
    w.ranks = c->ranks ? c->ranks : info->ranks;
    if (!info->gpu) {
        w.threads = c->threads ? c->threads : info->threads;
        w.isa = isa_names[c->isa ? c->isa : info->isa];
    } else if (c->kernel == KERNEL_TUNED) {
        w.isa = gpu_path_names[c->path ? c->path : info->path];
    }
    return w;
}

row record_start(rig *r, const device_info *info, const config *c) {
    row w = record_key(info, c);
    char date[32];
    struct tm now;
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&(time_t){time(NULL)}, &now));
    w.format = FORMAT_PI;
    w.label = r->label ? r->label : "";
    w.nodes = r->ranks ? ranks_nodes(r->ranks, (uint32_t)w.ranks) : 1;
    if (info->startup_s) w.startup_s = info->startup_s;
    if (info->gpu) w.multiprocessors = info->multiprocessors;
    w.capability = info->capability;
    w.date = record_text(r, date);
    w.version = PIBENCH_VERSION;
    w.compiler = PIBENCH_COMPILER;
    w.toolkit = info->toolkit;
    w.driver = info->driver;
    return w;
}

void record_launch(row *w, const launch_info *launch) {
    if (!launch->registers) return;
    w->registers = launch->registers;
    w->occupancy = launch->occupancy;
    w->waves = launch->waves;
}

void record_telemetry(rig *r, row *w, const telemetry_reading *reading, const char *driver) {
    w->clock_mhz = reading->clock_mhz;
    w->temperature_c = reading->temperature_c;
    w->power_limit_w = reading->power_limit_w;
    w->throttle = record_text(r, reading->throttle);
    if (*driver) w->driver = driver;
}

void record_conditions(rig *r, device *d, row *w) {
    const bool look = clock_now_s() > d->shared_checked_s + 0.5; /* listing processes is slow */
    telemetry_reading reading = telemetry_read(d->telemetry);
    bool shared = look && telemetry_is_shared(d->telemetry);
    for (uint32_t i = 0; i < d->backend->info.members; i++) {
        const telemetry_reading own = telemetry_read(d->members[i]);
        telemetry_merge(&reading, &own);
        shared |= look && telemetry_is_shared(d->members[i]);
    }
    if (r->ranks && d->backend->info.gpu) ranks_read_sensors(r->ranks, &reading, &shared);
    record_telemetry(r, w, &reading, telemetry_driver(d->telemetry ? d->telemetry : d->members[0]));
    if (look && d->backend->info.gpu) d->shared = shared, d->shared_checked_s = clock_now_s();
    if (d->shared && !d->warned)
        console_notice(&r->console, "%s on %s, so its times are too long; those rows are flagged 'shared'",
                       d->backend->info.gpu ? "another process is computing"
                                            : "threads are taking turns with others",
                       d->backend->info.id);
    d->warned |= d->shared;
    record_conditions_like(d, w, w);
}

void record_conditions_like(const device *d, const row *from, row *w) {
    w->clock_mhz = from->clock_mhz;
    w->temperature_c = from->temperature_c;
    w->power_limit_w = from->power_limit_w;
    w->throttle = from->throttle;
    if (*from->driver) w->driver = from->driver;
    const bool noisy = interval_spread(w->time) > (row_is_gpu(w) ? NOISY_GPU : NOISY_CPU) &&
                       w->time.high - w->time.low > CLOCK_GRAIN_S;
    w->flags = noisy ? (d->shared ? "noisy shared" : "noisy") : d->shared ? "shared" : "";
    w->drift = d->drift;
}

void record_failure(rig *r, row *w, const error *err) {
    w->status = err->status == STATUS_WRONG   ? ROW_WRONG
                : err->status == STATUS_UNFIT ? ROW_SKIPPED
                                              : ROW_FAILED;
    w->reason = record_text(r, err->message);
    w->time = w->setup = w->total = (interval){NAN, NAN, NAN};
    w->power_w = w->energy_j = NAN;
    w->samples = UNKNOWN;
    row_derive(w);
}
