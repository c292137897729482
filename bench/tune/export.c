#include "bench/tune/export.h"

#include "bench/results/columns.h"
#include "bench/text/escape.h"
#include "bench/text/file.h"
#include "bench/tune/advice.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* What differs among the jobs, and so must be in the names of their macros. */
typedef struct {
    bool samplers, kernels, maths, sizes;
} differences;

static differences find_differences(const tuning_list *done) {
    differences found = {0};
    const config *first = &done->at[0].config;
    for (size_t i = 1; i < done->count; i++) {
        const config *c = &done->at[i].config;
        if (advice_is_baseline(done, &done->at[i])) continue;
        found.samplers |= c->job.sampler != first->job.sampler;
        found.kernels |= c->kernel != first->kernel;
        found.maths |= c->job.math != first->job.math;
        found.sizes |= c->job.points != first->job.points;
    }
    return found;
}

/* The caller frees it. */
static char *macro_stem(const tuning *t, differences named) {
    const row *best = &t->recommendation;
    char *stem = text_format("PIBENCH");
    if (named.samplers) text_append(&stem, " %s", best->sampler);
    if (named.kernels) text_append(&stem, " %s", kernel_names[best->kernel]);
    text_append(&stem, " %s", pair_name(row_pair(best)));
    if (named.maths && t->config.job.math != MATH_DEFAULT) text_append(&stem, " %s", best->math);
    if (named.sizes) text_append(&stem, " %" PRIu64, t->config.job.points);
    for (char *c = stem; *c; c++) *c = isascii(*c) && isalnum(*c) ? (char)toupper(*c) : '_';
    return stem;
}

static void write_comment(FILE *out, const tuning *t) {
    const row *best = &t->recommendation;
    fputs("\n/* For the sampler ", out);
    escape_json(out, best->sampler);
    if (*best->defines) {
        fputs(" with ", out);
        escape_json(out, best->defines);
    }
    if (*best->math) fprintf(out, ", %s math", best->math);
    if (*best->compiled_with) fprintf(out, ", compiled with %s", best->compiled_with);
    fprintf(out, ":\n * %s, %s points, kernel %s, objective %s, on ", pair_name(row_pair(best)),
            show_size(t->config.job.points).text, kernel_names[best->kernel],
            objective_names[t->request.objective]);
    escape_json(out, best->device_name);
    fputs(t->verified ? " */\n" : ".\n * Tuning was stopped before this launch was verified. */\n", out);
}

void export_header(FILE *out, const tuning_list *done) {
    const differences named = find_differences(done);
    fputs("/* Launches from pibench tune. The first POINTS % (GRID * BLOCK) threads draw one point more. */\n"
          "#ifndef PIBENCH_LAUNCH_H\n#define PIBENCH_LAUNCH_H\n",
          out);
    for (size_t i = 0; i < done->count; i++) {
        const tuning *t = &done->at[i];
        if (advice_is_baseline(done, t)) continue;
        const job *j = &t->config.job;
        char *stem = macro_stem(t, named);
        write_comment(out, t);
        fprintf(out, "#define %s_GRID %" PRIu64 "\n", stem, j->grid);
        fprintf(out, "#define %s_BLOCK %" PRIu64 "\n", stem, j->block);
        fprintf(out, "#define %s_POINTS %" PRIu64 "\n", stem, j->points);
        fprintf(out, "#define %s_POINTS_PER_THREAD %" PRIu64 "\n", stem, j->points / job_streams(j));
        free(stem);
    }
    fputs("\n#endif\n", out);
}

/* A row for the whole job, with nothing in it that was not measured and verified. */
static row exported_row(const tuning *t) {
    row exported = t->recommendation;
    if (tuning_ran_whole_job(t) && t->verified) return exported;
    const interval unknown = {NAN, NAN, NAN};
    exported.points = t->config.job.points;
    exported.hits = UNKNOWN;
    exported.samples = UNKNOWN;
    exported.time = unknown;
    exported.total = unknown;
    exported.status = t->verified ? ROW_OK : ROW_FAILED;
    exported.reason =
        t->verified ? "only a shortened job was run in the time" : "stopped before it was verified";
    row_derive(&exported);
    exported.pi = NAN;
    exported.error_sigmas = NAN;
    exported.estimate = NAN;
    exported.std_error = NAN;
    return exported;
}

void export_json(FILE *out, const tuning_list *done) {
    fputc('[', out);
    for (size_t i = 0; i < done->count; i++) {
        const tuning *t = &done->at[i];
        const row exported = exported_row(t);
        fputs(i ? ",\n  " : "\n  ", out);
        columns_write_json(out, &exported,
                           show("\"objective\": \"%s\", ", objective_names[t->request.objective]).text);
    }
    fputs("\n]\n", out);
}
