#include "bench/cli/workbench.h"

#include "core/stop.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

bool workbench_open(workbench *w, const options *o, ranks *all, default_devices otherwise, error *err) {
    const bool csv_on_stdout = o->output && !strcmp(o->output, "-");
    *w = (workbench){.rig = {.label = o->label, .ranks = all},
                     .page = {csv_on_stdout ? stderr : stdout, STYLE_TERMINAL}};
    stop_catch_signals();
    if (!rig_open(&w->rig, &o->devices, otherwise, o->verify == VERIFY_FULL, err)) return false;
    if (o->command != COMMAND_CHECK) rig_drop_repeats(&w->rig);

    if (o->random_word) console_notice(&w->rig.console, "the seed is %" PRIu64, o->random_seed);
    return true;
}

bool workbench_plan(workbench *w, preset_id id, const axis *axes, error *err) {
    const device_info **infos = allocate(w->rig.count, sizeof(const device_info *));
    for (size_t d = 0; d < w->rig.count; d++) infos[d] = &w->rig.devices[d].backend->info;
    const bool ok = plan_make(&w->plan, preset_get(id), axes, infos, w->rig.count, err);
    bool cpus = false, gpus = false;
    for (size_t d = 0; d < w->rig.count; d++) *(infos[d]->gpu ? &gpus : &cpus) = true;
    free((void *)infos);
    console *notices = &w->rig.console;
    if (ok && !cpus && (axes[AXIS_THREADS].count || axes[AXIS_ISA].count))
        console_notice(notices, "--threads and --isa are for the CPU; add --device cpu to measure them");
    if (ok && !gpus && axes[AXIS_PATH].count)
        console_notice(notices, "--gpu-path is for a GPU, and none is among the devices");
    if (ok && !gpus && !id && w->plan.same_jobs)
        console_notice(notices,
                       "the CPU has no blocks, so launches that make the same job are measured once");
    return ok;
}

bool workbench_output(workbench *w, const options *o, const char *path, error *err) {
    return !path || writer_open(&w->out, path,
                                o->resume  ? WRITE_ON
                                : o->force ? WRITE_OVER
                                           : WRITE_NEW,
                                &w->existing, err);
}

bool workbench_close(workbench *w, error *err) {
    writer_close(&w->out, err);
    results_free(&w->existing);
    free(w->plan.items);
    rig_close(&w->rig);
    return !err->status;
}
