#include "bench/cli/setup.h"

#include "core/stop.h"

#include <inttypes.h>
#include <stdlib.h>

void setup_start(command_setup *s, const options *o) {
    const bool csv_on_stdout = o->output && writer_path_is_stdout(o->output);
    *s = (command_setup){o, console_new(), {csv_on_stdout ? stderr : stdout, STYLE_TERMINAL}};
    stop_catch_signals();
    if (o->random_word) console_notice(&s->notices, "the seed is %" PRIu64, o->random_seed);
}

static sampler_settings sampler_settings_of(const options *o, bool both_precisions) {
    sampler_settings settings = {&o->defines, o->sample_timeout_s};
    const axis *given = &o->axes[AXIS_PRECISION];
    for (size_t i = 0; i < given->count; i++) settings.precisions[given->values[i].value] = true;
    if (given->count) return settings;
    settings.precisions[PRECISION_FLOAT] = true;
    settings.precisions[PRECISION_DOUBLE] = both_precisions;
    return settings;
}

bool setup_open(command_setup *s, ranks *all, default_devices otherwise, bool both_precisions, error *err) {
    const options *o = s->options;
    const sampler_settings settings = sampler_settings_of(o, both_precisions);
    if (!subjects_load(&s->subjects, &o->samplers, &settings, &s->notices, err)) return false;
    if (o->defines.count && !subjects_have_sampler(&s->subjects))
        return fail(err, STATUS_USAGE, "--define is for a sampler; add --sampler FILE");
    if (!devices_open(&s->devices, &(device_request){&o->devices, otherwise, all}, &s->notices, err))
        return false;
    s->meter = meter_open(o->label, &s->notices);
    return true;
}

bool setup_plan(command_setup *s, preset_id id, const axis *axes, error *err) {
    const plan_request request = {preset_get(id), axes, &s->subjects, s->devices.at, s->devices.count};
    if (!plan_make(&s->plan, &request, err)) return false;
    if (id == PRESET_NONE && s->plan.same_jobs && devices_kinds(&s->devices) == ON_CPU)
        console_notice(&s->notices,
                       "the CPU has no blocks, so launches that make the same job are measured once");
    return true;
}

bool setup_compile(command_setup *s, compile_list *list, error *err) {
    const bool every_stream = s->options->verify == VERIFY_FULL;
    for (size_t i = 0; i < s->plan.count; i++) {
        const plan_item *item = &s->plan.items[i];
        compile_list_add_with_replay(list, s->devices.at[item->device], &item->config, meter_cpu(s->meter),
                                     every_stream);
    }
    return compile_list_run(list, err);
}

bool setup_output(command_setup *s, const char *path, error *err) {
    if (!path) return true;
    write_mode mode = WRITE_NEW;
    if (s->options->force) mode = WRITE_OVER;
    if (s->options->resume) mode = WRITE_ON;
    return writer_open(&s->out, path, mode, &s->existing, err);
}

bool setup_close(command_setup *s, error *err) {
    console_clear(&s->notices);
    writer_close(&s->out, err);
    results_free(&s->existing);
    meter_close(s->meter);
    free(s->plan.items);
    devices_close(&s->devices);
    subjects_free(&s->subjects);
    return !err->status;
}
