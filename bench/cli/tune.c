/* pibench tune. */
#include "bench/cli/commands.h"

#include "bench/cli/setup.h"
#include "bench/tune/advice.h"
#include "bench/tune/export.h"
#include "core/clock.h"

static bool has_several(const options *o, axis_id id) { return o->axes[id].count > 1; }

static bool check_export(const options *o, error *err) {
    const bool several = o->devices.count > 1 || has_several(o, AXIS_SEED) || has_several(o, AXIS_PATH);
    if (o->export == EXPORT_C && several)
        return fail(err, STATUS_USAGE,
                    "--export c takes one device, seed and path; use --export json for several");
    if (o->export != EXPORT_CU) return true;
    if (o->axes[AXIS_PRECISION].count != 1)
        return fail(err, STATUS_USAGE,
                    "--export cu needs one --precision, float or double, since float would always win");
    if (o->devices.count > 1 || o->samplers.count > 1 || has_several(o, AXIS_SEED) ||
        has_several(o, AXIS_POINTS))
        return fail(err, STATUS_USAGE,
                    "--export cu writes one program, so it takes one device, sampler, seed and size");
    return true;
}

static bool check_exported_kernels(const plan *p, error *err) {
    for (size_t i = 0; i < p->count; i++) {
        const config *c = &p->items[i].config;
        if (!c->job.sampler && c->kernel != KERNEL_CURAND)
            return fail(err, STATUS_USAGE,
                        "for pi, --export cu writes the curand kernel; leave --kernel out");
    }
    return true;
}

/* The plan holds the jobs. Their launches are the tuner's business. A program is exported with the tuned
 * kernel and default math, unless the user says otherwise. */
static bool plan_jobs(command_setup *s, error *err) {
    const options *o = s->options;
    for (size_t d = 0; d < s->devices.count; d++)
        if (!tuner_takes(&s->devices.at[d]->info, err)) return false;
    axis axes[AXIS_COUNT];
    memcpy(axes, o->axes, sizeof axes);
    axes[AXIS_GRID] = (axis){0};
    axes[AXIS_BLOCK] = (axis){0};
    axis_value default_math = {MATH_DEFAULT}, tuned = {KERNEL_TUNED};
    if (o->export == EXPORT_CU && subjects_have_sampler(&s->subjects)) {
        if (!axes[AXIS_MATH].count) axes[AXIS_MATH] = (axis){&default_math, 1};
        if (!axes[AXIS_KERNEL].count) axes[AXIS_KERNEL] = (axis){&tuned, 1};
    }
    if (!setup_plan(s, PRESET_TUNE, axes, err)) return false;
    return o->export != EXPORT_CU || check_exported_kernels(&s->plan, err);
}

static void announce(void *data, const tuning *t) {
    const command_setup *s = data;
    if (s->options->export != NOT_CHOSEN) return;
    advice_write_job(&s->page, t);
    fflush(s->page.out);
}

static void print_results(const command_setup *s, const tuning_list *done) {
    switch (s->options->export) {
    case EXPORT_C: export_header(stdout, done); break;
    case EXPORT_JSON: export_json(stdout, done); break;
    case EXPORT_CU: export_program(stdout, done); break;
    default: advice_write_conclusions(&s->page, done);
    }
}

static bool tune_all(command_setup *s, ranks *all, error *err) {
    const options *o = s->options;
    const tune_request pattern = {.grids = o->axes[AXIS_GRID],
                                  .blocks = o->axes[AXIS_BLOCK],
                                  .objective = (objective_id)o->objective,
                                  .verify_every_row = o->output,
                                  .verify_every_stream = o->verify == VERIFY_FULL};
    const tune_jobs_request request = {&s->devices, &s->plan, pattern, clock_now_s() + o->budget_s,
                                       announce,    s};
    if (!setup_open(s, all, GPU_ALONE, true, err)) return false;
    if (!plan_jobs(s, err)) return false;
    compile_list variants = {0};
    tune_list_variants(&request, &variants);
    if (!setup_compile(s, &variants, err)) return false;
    if (!setup_output(s, o->output, err)) return false;

    tuning_list done = {0};
    tune_jobs(&request, s->meter, &s->out, &s->notices, &done, err);
    const bool usable = done.count && (!err->status || err->status == STATUS_STOPPED);
    if (usable) print_results(s, &done);
    if (usable && err->status) error_prefix(err, "that is the best so far");
    tuning_list_free(&done);
    return !err->status;
}

bool command_tune(const options *o, ranks *all, error *err) {
    if (!check_export(o, err)) return false;
    command_setup s;
    setup_start(&s, o);
    tune_all(&s, all, err);
    return setup_close(&s, err);
}
