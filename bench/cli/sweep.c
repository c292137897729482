/* pibench sweep, and pibench bench, which is a sweep and its report. */
#include "bench/cli/commands.h"

#include "bench/cli/workbench.h"
#include "bench/report/gnuplot.h"
#include "bench/report/report.h"
#include "bench/sweep/sweep.h"
#include "bench/text/escape.h"
#include "bench/text/file.h"
#include "core/clock.h"
#include "core/stop.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void say_how_to_go_on(const options *o, const char *path) {
    fputs("pibench: the finished rows are kept; to go on, run:", stderr);
    for (char *const *word = o->words; *word; word++) {
        if (!strcmp(*word, "--force")) continue;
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

static bool make_folders(const options *o, error *err) {
    return (o->output || file_make_folder("results", err)) && file_make_folder("plots", err) &&
           (!access("plots/.", W_OK) ||
            fail(err, STATUS_USAGE, "plots/ cannot be written; start from another folder"));
}

static bool sweep_into(const options *o, ranks *all, preset_id id, const char *path, error *err) {
    const double start_s = clock_now_s(),
                 budget_s = isnan(o->budget_s) ? preset_get(id)->budget_s : o->budget_s;
    workbench w;
    const bool planned = workbench_open(&w, o, all, id ? EACH_MODEL_AND_CPU : FIRST_GPU, err) &&
                         workbench_plan(&w, id, o->axes, err);
    if (planned && o->dry_run && (!o->resume || writer_peek(path, &w.existing, err)) &&
        sweep_resume(&w.rig, &w.plan, &w.existing, err))
        sweep_preview(&w.rig, &w.plan, budget_s, stdout, err);
    if (planned && !o->dry_run && (o->command != COMMAND_BENCH || make_folders(o, err)) &&
        workbench_output(&w, o, path, err) && sweep_resume(&w.rig, &w.plan, &w.existing, err)) {
        plan_shuffle(&w.plan);
        sweep_run(&w.rig, &w.plan, &w.existing, start_s + budget_s, &w.out, err);
        if (w.out.regular && (err->status == STATUS_STOPPED || err->status == STATUS_FAILED))
            say_how_to_go_on(o, path);
    }
    return workbench_close(&w, err);
}

static preset_id preset_of(const options *o, preset_id otherwise) {
    return o->preset == NOT_CHOSEN ? otherwise : (preset_id)(PRESET_QUICK + o->preset);
}

bool command_sweep(const options *o, ranks *all, error *err) {
    return sweep_into(o, all, preset_of(o, PRESET_NONE), o->output ? o->output : "-", err);
}

static char *new_results_path(const options *o) {
    char stem[48], date[32];
    struct tm now;
    snprintf(stem, sizeof stem, "%s",
             o->label ? o->label : preset_names[preset_of(o, PRESET_STANDARD) - PRESET_QUICK]);
    for (char *c = stem; *c; c++)
        if (!isascii(*c) || !isalnum(*c)) *c = c == stem ? '_' : '-';
    strftime(date, sizeof date, "%Y%m%d-%H%M%S", localtime_r(&(time_t){time(NULL)}, &now));
    char *path = text_format("results/%s-%s.csv", stem, date);
    for (int n = 2; !access(path, F_OK); n++) {
        free(path);
        path = text_format("results/%s-%s-%d.csv", stem, date, n);
    }
    return path;
}

static void draw(const dataset *d, const char *path, error *err) {
    char *stem = file_stem(path), *folder = text_format("plots/%s", stem);
    if (!gnuplot_is_present()) {
        fputs("Charts:  gnuplot is " GNUPLOT_MISSING ", then run:\n         pibench report ", stdout);
        escape_shell(stdout, path);
        fputs(" -o ", stdout);
        escape_shell(stdout, folder);
        putchar('\n');
    } else if (report_write(d, NULL, folder, err)) {
        printf("Report:  %s/index.html\n", folder);
    }
    free(stem);
    free(folder);
}

static void sum_up(const char *path, error *err) {
    dataset d = {0};
    stop_obey();
    if (dataset_load(&d, &(text_list){(char *[]){(char *)path}, 1}, err)) {
        report_write_summary(&(page){stdout, STYLE_TERMINAL}, &d);
        printf("Results: %s\n", path);
        draw(&d, path, err);
        dataset_check_counts(&d, err);
    }
    dataset_free(&d);
}

bool command_bench(const options *o, ranks *all, error *err) {
    if (o->output && !strcmp(o->output, "-"))
        return fail(err, STATUS_USAGE, "-o -: bench draws from a file; name one, or use pibench sweep");
    char *path = o->output ? text_format("%s", o->output) : new_results_path(o);
    const bool measured =
        sweep_into(o, all, preset_of(o, PRESET_STANDARD), path, err) || err->status == STATUS_WRONG;
    error later = {0};
    if (measured && !o->dry_run) sum_up(path, &later);
    if (later.status) error_set(err, later.status, "%s", later.message);
    free(path);
    return !err->status;
}
