/* pibench bench: a sweep and its report. */
#include "bench/cli/commands.h"

#include "bench/cli/sweep.h"
#include "bench/report/gnuplot.h"
#include "bench/report/report.h"
#include "bench/results/writer.h"
#include "bench/text/escape.h"
#include "bench/text/file.h"
#include "core/stop.h"

#include <ctype.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static bool make_folders(const options *o, error *err) {
    if (!o->output) file_make_folder("results", err);
    if (err->status) return false;
    if (!file_make_folder("plots", err)) return false;
    if (access("plots/.", W_OK) == 0) return true;
    return fail(err, STATUS_USAGE, "plots/ cannot be written; start from another folder");
}

/* Letters, digits and hyphens, and never a hyphen first, where it would look like an option. */
static void make_safe_for_a_path(char *name) {
    for (char *c = name; *c; c++)
        if (!isascii(*c) || !isalnum(*c)) *c = c == name ? '_' : '-';
}

static char *new_results_path(const options *o, preset_id id) {
    char stem[48], date[32];
    snprintf(stem, sizeof stem, "%s", o->label ? o->label : preset_names[id]);
    make_safe_for_a_path(stem);
    const time_t now = time(NULL);
    struct tm local;
    strftime(date, sizeof date, "%Y%m%d-%H%M%S", localtime_r(&now, &local));
    char *path = text_format("results/%s-%s.csv", stem, date);
    for (int copy = 2; access(path, F_OK) == 0; copy++) {
        free(path);
        path = text_format("results/%s-%s-%d.csv", stem, date, copy);
    }
    return path;
}

static void say_how_to_draw(const char *path, const char *folder) {
    fputs("Charts:  gnuplot is " GNUPLOT_MISSING ", then run:\n         pibench report ", stdout);
    escape_shell(stdout, path);
    fputs(" -o ", stdout);
    escape_shell(stdout, folder);
    putchar('\n');
}

static void draw(const dataset *d, const char *path, error *err) {
    char *stem = file_stem(path), *folder = text_format("plots/%s", stem);
    if (!gnuplot_is_present())
        say_how_to_draw(path, folder);
    else if (report_write(d, NULL, folder, err))
        printf("Report:  %s/index.html\n", folder);
    free(stem);
    free(folder);
}

static void sum_up(char *path, error *err) {
    stop_obey(); /* nothing can be lost from here on, so Ctrl-C may act at once */
    dataset d = {0};
    if (dataset_load(&d, &(text_list){&path, 1}, err)) {
        report_write_summary(&(page){stdout, STYLE_TERMINAL}, &d);
        printf("Results: %s\n", path);
        draw(&d, path, err);
        report_check(&d, err);
    }
    dataset_free(&d);
}

bool command_bench(const options *o, ranks *all, error *err) {
    if (o->output && writer_path_is_stdout(o->output))
        return fail(err, STATUS_USAGE, "-o %s: bench draws from a file; name one, or use pibench sweep",
                    o->output);
    const preset_id id = o->preset == NOT_CHOSEN ? PRESET_STANDARD : (preset_id)o->preset;
    char *path = o->output ? text_format("%s", o->output) : new_results_path(o, id);
    sweep_into(o, all, id, path, make_folders, err);
    const bool measured = !o->dry_run && (!err->status || err->status == STATUS_WRONG);
    error later = {0};
    if (measured) sum_up(path, &later);
    error_take(err, &later);
    free(path);
    return !err->status;
}
