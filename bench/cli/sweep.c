/* pibench sweep. */
#include "bench/cli/sweep.h"

#include "bench/cli/commands.h"
#include "bench/cli/setup.h"
#include "bench/jobs/describe.h"
#include "bench/sweep/sweep.h"
#include "bench/text/escape.h"
#include "core/clock.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* The same command, with the seed that `random` stood for. */
static void say_how_to_go_on(const options *o, const char *path) {
    fputs("pibench: the finished rows are kept; to go on, run:", stderr);
    for (char *const *word = o->words; *word; word++) {
        if (text_equal(*word, "--force")) continue;
        fputc(' ', stderr);
        if (*word == o->random_word)
            fprintf(stderr, "%.*s%" PRIu64, (int)(strlen(*word) - strlen("random")), *word, o->random_seed);
        else
            escape_shell(stderr, *word);
    }
    if (!o->output) {
        fputs(" -o ", stderr);
        escape_shell(stderr, path);
    }
    fputs(o->resume ? "\n" : " --resume\n", stderr);
}

static void add_configuration(table *t, const device_info *info, const config *c) {
    const row described = describe_as_row(info, c);
    char *model = row_describe_model(&described);
    table_add(t, info->id);
    table_add(t, model);
    table_add(t, kernel_names[c->kernel]);
    table_add(t, pair_name(row_pair(&described)));
    table_addf(t, "%" PRIu64, c->job.seed);
    table_addf(t, "%" PRIu64, c->job.grid);
    table_addf(t, "%" PRIu64, c->job.block);
    table_add(t, show_size(c->job.points).text);
    table_add(t, c->threads ? show("%u", c->threads).text : "");
    table_add(t, described.isa);
    table_add(t, info->ranks > 1 ? show("%u", c->ranks).text : "");
    free(model);
}

static bool print_dry_run(const sweep_request *request, double budget_s, error *err) {
    double seconds;
    if (!sweep_estimate_s(request, &seconds, err)) return false;
    table t = table_new("device|sampler|kernel|generator|>seed|>grid|>block|>points|>threads|isa|>ranks");
    size_t count = 0;
    for (size_t i = 0; i < request->plan->count; i++) {
        const plan_item *item = &request->plan->items[i];
        const device_info *info = &request->devices->at[item->device]->info;
        if (resume_find(request->finished, info, &item->config)) continue;
        add_configuration(&t, info, &item->config);
        count++;
    }
    shown thinning = {""};
    if (seconds > budget_s) thinning = show("; they would be thinned to fit %s", show_seconds(budget_s).text);
    const page out = {stdout, STYLE_TERMINAL};
    page_table(&out, &t);
    page_paragraph(&out, "%s, in about %s%s.", show_many(count, "configuration").text,
                   show_seconds(seconds).text, thinning.text);
    return true;
}

/* Axes that only the CPU has bring it in. */
static default_devices default_devices_for(const options *o, preset_id id) {
    if (id != PRESET_NONE) return EACH_MODEL_AND_CPU;
    return o->axes[AXIS_THREADS].count || o->axes[AXIS_ISA].count ? FIRST_GPU_AND_CPU : FIRST_GPU;
}

static bool prepare(command_setup *s, ranks *all, preset_id id, error *err) {
    const options *o = s->options;
    if (!setup_open(s, all, default_devices_for(o, id), preset_get(id)->both_precisions, err)) return false;
    if (!setup_plan(s, id, o->axes, err)) return false;
    return setup_compile(s, &(compile_list){0}, err);
}

/* A dry run only reads the file, and only to resume it. */
static bool open_results(command_setup *s, const char *path, bool (*before_writing)(const options *, error *),
                         error *err) {
    const options *o = s->options;
    if (o->dry_run && o->resume) return writer_peek(path, &s->existing, err);
    if (o->dry_run) return true;
    if (before_writing) before_writing(o, err);
    if (err->status) return false;
    return setup_output(s, path, err);
}

static void measure(command_setup *s, const sweep_request *request, const char *path, error *err) {
    meter_recorder(s->meter)->label = request->finished->label;
    plan_shuffle(&s->plan);
    sweep_run(request, s->meter, &s->out, &s->notices, err);
    if (s->out.regular && (err->status == STATUS_STOPPED || err->status == STATUS_FAILED))
        say_how_to_go_on(s->options, path);
    if (s->out.regular && err->status == STATUS_FAILED && s->options->samplers.count)
        fputs("pibench: if you edit a sampler first, leave out --resume and start a new file\n", stderr);
}

bool sweep_into(const options *o, ranks *all, preset_id id, const char *path,
                bool (*before_writing)(const options *o, error *err), error *err) {
    const double budget_s = isnan(o->budget_s) ? preset_get(id)->budget_s : o->budget_s;
    command_setup s;
    finished_rows finished = {0};
    const sweep_request request = {&s.devices, &s.plan, &finished, o->verify == VERIFY_FULL,
                                   clock_now_s() + budget_s};
    setup_start(&s, o);
    prepare(&s, all, id, err);
    if (!err->status) open_results(&s, path, before_writing, err);
    if (!err->status) resume_take(&finished, &s.existing, &s.devices, &s.subjects, o->label, &s.notices, err);
    if (!err->status && o->dry_run) print_dry_run(&request, budget_s, err);
    if (!err->status && !o->dry_run) measure(&s, &request, path, err);
    free((void *)finished.rows.at);
    return setup_close(&s, err);
}

bool command_sweep(const options *o, ranks *all, error *err) {
    const preset_id id = o->preset == NOT_CHOSEN ? PRESET_NONE : (preset_id)o->preset;
    return sweep_into(o, all, id, o->output ? o->output : "-", NULL, err);
}
