#include "bench/cli/commands.h"

#include "bench/cli/workbench.h"
#include "bench/tune/advice.h"
#include "core/clock.h"

#include <math.h>
#include <stdlib.h>

/* The plan holds the jobs. Their launches are the tuner's business. */
static bool plan_jobs(workbench *w, const options *o, error *err) {
    static const char *const fallbacks[AXIS_COUNT] = {
        [AXIS_KERNEL] = "curand", [AXIS_RNG] = ALL_GENERATORS, [AXIS_PRECISION] = "float,double"};
    for (size_t d = 0; d < w->rig.count; d++)
        if (!tuner_takes(&w->rig.devices[d].backend->info, err)) return false;
    axis own[AXIS_COUNT] = {{0}}, axes[AXIS_COUNT] = {{0}};
    for (axis_id id = 0; id < AXIS_COUNT; id++) {
        if (fallbacks[id]) axis_parse(id, fallbacks[id], &own[id], err);
        if (id != AXIS_GRID && id != AXIS_BLOCK) axes[id] = o->axes[id].count ? o->axes[id] : own[id];
    }
    const bool ok = workbench_plan(w, PRESET_NONE, axes, err);
    axes_free(own);
    return ok;
}

/* The recommendation comes last, where a report looks for it. */
static bool write_rows(writer *out, const tuning *t, error *err) {
    for (size_t i = 0; i < t->count; i++)
        if (t->candidates[i].points && i != t->best && !writer_add(out, &t->rows[i], err)) return false;
    return writer_add(out, &t->rows[t->best], err);
}

static void tune_jobs(workbench *w, const options *o, double start_s, error *err) {
    tuning *done = allocate(w->plan.count, sizeof *done);
    size_t count = 0;
    while (count < w->plan.count && !err->status) {
        const plan_item *item = &w->plan.items[count];
        const double share_s =
            fmax(start_s + o->budget_s - clock_now_s(), 0) / (double)(w->plan.count - count);
        const tune_request request = {item->config,
                                      o->axes[AXIS_GRID],
                                      o->axes[AXIS_BLOCK],
                                      (objective_id)o->objective,
                                      isnan(o->budget_s) ? TUNE_BUDGET_S : share_s,
                                      o->output};
        tuning *t = &done[count];
        tuner_run(&w->rig, &w->rig.devices[item->device], &request, t, err);
        if (!t->found) break;
        count++;
        if (o->export == NOT_CHOSEN) advice_write(&w->page, t);
        fflush(w->page.out);
        write_rows(&w->out, t, err);
    }
    const bool usable = count && (!err->status || err->status == STATUS_STOPPED);
    if (usable && o->export != NOT_CHOSEN)
        (o->export == EXPORT_C ? advice_export_c : advice_export_json)(stdout, done, count);
    if (usable && err->status) error_prefix(err, "that is the best so far");
    for (size_t i = 0; i < w->plan.count; i++) tuning_free(&done[i]);
    free(done);
}

bool command_tune(const options *o, ranks *all, error *err) {
    const double start_s = clock_now_s();
    if (o->export == EXPORT_C &&
        (o->devices.count > 1 || o->axes[AXIS_SEED].count > 1 || o->axes[AXIS_PATH].count > 1))
        return fail(err, STATUS_USAGE,
                    "--export c takes one device, seed and path; use --export json for several");
    workbench w;
    if (workbench_open(&w, o, all, THE_GPU, err) && plan_jobs(&w, o, err) &&
        workbench_output(&w, o, o->output, err))
        tune_jobs(&w, o, start_s, err);
    return workbench_close(&w, err);
}
