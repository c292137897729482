#include "bench/measure/record.h"

#include "bench/jobs/describe.h"
#include "bench/version.h"

#include <math.h>
#include <string.h>
#include <time.h>

#define CLOCK_GRAIN_S 2e-6  /* an interval narrower than this is not noise, however short the job */
enum { RECENT_TEXTS = 32 }; /* rows repeat their neighbours' texts, so only so many are searched */

void recorder_free(recorder *r) { text_list_free(&r->texts); }

const char *recorder_keep(recorder *r, const char *text) {
    const size_t count = r->texts.count;
    for (size_t i = count - min_u64(count, RECENT_TEXTS); i < count; i++)
        if (!strcmp(r->texts.items[i], text)) return r->texts.items[i];
    return text_list_add(&r->texts, must(strdup(text)));
}

static const char *date_now(recorder *r) {
    const time_t now = time(NULL);
    struct tm utc;
    char date[32];
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &utc));
    return recorder_keep(r, date);
}

row record_start(recorder *r, const device_info *info, const config *c) {
    row made = describe_as_row(info, c);
    made.format = c->job.sampler ? FORMAT_SAMPLER : FORMAT_PI;
    if (c->job.sampler) made.sampler_hash = c->job.sampler->facts.hash;
    if (r->label) made.label = r->label;
    made.nodes = 1;
    if (info->startup_s) made.startup_s = info->startup_s;
    if (info->multiprocessors) made.multiprocessors = info->multiprocessors;
    made.capability = info->capability;
    made.date = date_now(r);
    made.version = PIBENCH_VERSION;
    made.compiler = PIBENCH_COMPILER;
    made.toolkit = info->toolkit;
    made.driver = info->driver;
    return made;
}

void record_launch(recorder *r, row *into, const launch_info *launch) {
    if (launch->nodes) into->nodes = launch->nodes;
    if (!launch->registers) return;
    into->registers = launch->registers;
    into->occupancy = launch->occupancy;
    into->waves = launch->waves;
    into->occupancy_limit = recorder_keep(r, launch->limit);
    if (row_is_pi(into)) return;
    into->spill_bytes = launch->spill_bytes;
    into->compiled_with = recorder_keep(r, launch->compiled_with);
}

void record_answer(row *into, const config *c, const answer *a) {
    if (!c->job.sampler) {
        into->hits = a->hits;
        return;
    }
    into->estimate = a->estimate;
    into->std_error = a->std_error;
    into->verified = verified_names[job_profile(&c->job)->verified[c->job.math]];
}

void record_timings(row *into, const timings *t) {
    into->time = samples_interval(&t->count);
    into->setup = samples_interval(&t->setup);
    into->total = samples_interval(&t->total);
    into->samples = t->count.count;
}

static bool is_noisy(const row *r) {
    const double allowed = row_is_gpu(r) ? NOISY_GPU : NOISY_CPU;
    return interval_spread(r->time) > allowed && r->time.high - r->time.low > CLOCK_GRAIN_S;
}

void record_conditions(recorder *r, row *into, const sensor_reading *reading) {
    into->clock_mhz = reading->clock_mhz;
    into->temperature_c = reading->temperature_c;
    into->power_limit_w = reading->power_limit_w;
    into->throttle = recorder_keep(r, sensors_name_throttle(reading).text);
    if (is_noisy(into))
        into->flags = reading->shared ? "noisy shared" : "noisy";
    else
        into->flags = reading->shared ? "shared" : "";
}

void record_failure(recorder *r, row *into, const error *failure) {
    into->status = ROW_FAILED;
    if (failure->status == STATUS_WRONG) into->status = ROW_WRONG;
    if (failure->status == STATUS_UNFIT) into->status = ROW_SKIPPED;
    error plain = *failure;
    text_make_plain(plain.message);
    into->reason = recorder_keep(r, plain.message);
    const interval unknown = {NAN, NAN, NAN};
    into->time = unknown;
    into->setup = unknown;
    into->total = unknown;
    into->power_w = NAN;
    into->energy_j = NAN;
    into->samples = UNKNOWN;
    into->verified = "";
    row_derive(into);
}
