#include "bench/tune/advice.h"

#include "bench/results/columns.h"
#include "bench/text/escape.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>

static void write_gain(FILE *out, const tuning *t, int which, const char *name) {
    const candidate *best = &t->candidates[t->best], *other = &t->candidates[t->common[which]];
    const uint64_t points = t->request.config.job.points;
    fprintf(out, "  over  %s%" PRIu64 " x %" PRIu64 ": ", name, other->grid, other->block);
    if (other == best || other->points != points || best->points != points) {
        fputs(other == best ? "the same launch\n" : "not measured in the time\n", out);
        return;
    }
    const interval own = samples_interval(&best->estimates), theirs = samples_interval(&other->estimates);
    const double gain = theirs.median / own.median;
    const double reach = exp(Z_95 * hypot(interval_log_error(own), interval_log_error(theirs)));
    fprintf(out, "%.3fx", gain);
    if (own.low > 0 && theirs.low > 0) fprintf(out, " (%.3f to %.3f)", gain / reach, gain * reach);
    fputc('\n', out);
}

static void write_ties(FILE *out, const tuning *t) {
    size_t ties = 0, tried = 0;
    fputs("  ties  ", out);
    for (const candidate *c = t->candidates; c < t->candidates + t->count; c++) {
        tried += c->points != 0;
        if (c->ties && c != &t->candidates[t->best])
            fprintf(out, "%s%" PRIu64 " x %" PRIu64, ties++ ? ", " : "", c->grid, c->block);
    }
    fprintf(out, "%s (of %zu tried)\n", ties ? "" : "none", tried);
}

void advice_write(const page *p, const tuning *t) {
    const row *w = &t->rows[t->best];
    const bool total = t->request.objective == OBJECTIVE_TOTAL;
    const uint64_t points = t->request.config.job.points;
    const double seconds = samples_interval(&t->candidates[t->best].estimates).median;
    fprintf(p->out, "%s, %s points, %s kernel on %s, by %s\n", pair_name(row_pair(w)), show_size(points).text,
            kernel_names[w->kernel], w->device_name,
            total ? "the whole job (total)" : "counting alone (count)");
    fprintf(p->out, "  use   --grid %" PRIu64 " --block %" PRIu64 ", %s points a thread: %s%s, %s\n", w->grid,
            w->block, show_count(points / row_streams(w)).text, w->points == points ? "" : "an estimated ",
            show_seconds(seconds).text, show_rate((double)points / seconds).text);
    write_gain(p->out, t, COMMON_OCCUPANCY, "cudaOccupancyMaxPotentialBlockSize's ");
    write_gain(p->out, t, COMMON_1024_BY_256, "");
    write_ties(p->out, t);
    fprintf(p->out, "  why   %s waves at %.0f%% occupancy, limited by %s (%" PRIu64 " registers a thread);\n",
            show_figure(w->waves).text, 100 * w->occupancy, t->launch.limit, w->registers);
    if (isnan(w->setup.median))
        fputs("        each thread seeds itself inside the kernel\n\n", p->out);
    else
        fprintf(p->out, "        seeding %s streams takes %s, %.0f%% of the whole job\n\n",
                show_count(row_streams(w)).text, show_seconds(w->setup.median).text,
                100 * w->setup.median / (seconds + (total ? 0 : w->setup.median)));
}

static void write_define(FILE *out, const char *stem, const char *name, uint64_t value) {
    fputs("#define PIBENCH_", out);
    for (; *stem; stem++) fputc(*stem == ' ' ? '_' : toupper((unsigned char)*stem), out);
    fprintf(out, "_%s %" PRIu64 "\n", name, value);
}

void advice_export_c(FILE *out, const tuning *all, size_t count) {
    bool sizes = false, kernels = false; /* differ, and so must be in the names */
    for (const tuning *t = all; t < all + count; t++) {
        sizes |= t->request.config.job.points != all->request.config.job.points;
        kernels |= t->request.config.kernel != all->request.config.kernel;
    }
    fputs("/* Launches from pibench tune. The first POINTS % (GRID * BLOCK) threads draw one point more. */\n"
          "#ifndef PIBENCH_LAUNCH_H\n#define PIBENCH_LAUNCH_H\n",
          out);
    for (const tuning *t = all; t < all + count; t++) {
        const row *w = &t->rows[t->best];
        const uint64_t points = t->request.config.job.points;
        const shown stem = show("%s%s%s%s", kernels ? kernel_names[w->kernel] : "", kernels ? " " : "",
                                pair_name(row_pair(w)), sizes ? show(" %" PRIu64, points).text : "");
        fprintf(out, "\n/* %s, %s points, kernel %s, objective %s, on ", pair_name(row_pair(w)),
                show_size(points).text, kernel_names[w->kernel], objective_names[t->request.objective]);
        escape_json(out, w->device_name);
        fputs(" */\n", out);
        write_define(out, stem.text, "GRID", w->grid);
        write_define(out, stem.text, "BLOCK", w->block);
        write_define(out, stem.text, "POINTS", points);
        write_define(out, stem.text, "POINTS_PER_THREAD", points / row_streams(w));
    }
    fputs("\n#endif\n", out);
}

void advice_export_json(FILE *out, const tuning *all, size_t count) {
    fputc('[', out);
    for (const tuning *t = all; t < all + count; t++) {
        row w = t->rows[t->best];
        if (w.points != t->request.config.job.points) { /* only a shortened job was measured */
            w.points = t->request.config.job.points;
            w.hits = w.samples = UNKNOWN;
            w.time = w.total = (interval){NAN, NAN, NAN};
            row_derive(&w);
            w.pi = w.error_sigmas = NAN;
        }
        fputs(t == all ? "\n  " : ",\n  ", out);
        columns_write_json(out, &w,
                           show("\"objective\": \"%s\", ", objective_names[t->request.objective]).text);
    }
    fputs("\n]\n", out);
}
