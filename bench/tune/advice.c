#include "bench/tune/advice.h"

#include "bench/report/conclusion.h"
#include "bench/results/best.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static const char *objective_words(const tuning *t) {
    return t->request.objective == OBJECTIVE_TOTAL ? "the whole job" : "counting alone";
}

static void write_gain(FILE *out, const tuning *t, int which, const char *name) {
    const candidate *best = &t->candidates.at[t->best],
                    *other = &t->candidates.at[t->candidates.common[which]];
    const uint64_t points = t->config.job.points;
    fprintf(out, "  over  %s%" PRIu64 " x %" PRIu64 ": ", name, other->grid, other->block);
    if (other == best) {
        fputs("the same launch\n", out);
        return;
    }
    if (other->points != points || best->points != points) {
        fputs("not measured in the time\n", out);
        return;
    }
    const interval own = samples_interval(&best->estimates), theirs = samples_interval(&other->estimates);
    const double gain = theirs.median / own.median;
    const double reach = exp(Z_95 * hypot(interval_log_error(own), interval_log_error(theirs)));
    fprintf(out, "%.3f times as fast", gain);
    if (own.low > 0 && theirs.low > 0) fprintf(out, " (%.3f to %.3f)", gain / reach, gain * reach);
    fputc('\n', out);
}

static void write_ties(FILE *out, const tuning *t) {
    enum { INDENT = 8 };
    char *text = NULL;
    size_t tried = 0;
    for (size_t i = 0; i < t->candidates.count; i++) {
        const candidate *c = &t->candidates.at[i];
        if (c->points) tried++;
        if (c->ties && i != t->best)
            text_append(&text, "%s%" PRIu64 " x %" PRIu64, text ? ", " : "", c->grid, c->block);
    }
    text_append(&text, "%s (of %zu tried)", text ? "" : "none", tried);
    fputs("  ties  ", out);
    page_wrap(out, text, INDENT);
    fputc('\n', out);
    free(text);
}

static void write_reasons(FILE *out, const tuning *t) {
    const row *best = &t->recommendation;
    fprintf(out, "  why   %s waves at %.0f%% occupancy, limited by %s (%" PRIu64 " registers a thread);\n",
            show_figure(best->waves).text, 100 * best->occupancy, best->occupancy_limit, best->registers);
    if (isnan(best->setup.median)) {
        fputs("        each thread seeds itself inside the kernel\n", out);
        return;
    }
    const double whole_s =
        t->request.objective == OBJECTIVE_TOTAL ? t->seconds : t->seconds + best->setup.median;
    fprintf(out, "        seeding %s streams takes %s, %.0f%% of the whole job\n",
            show_count(row_streams(best)).text, show_seconds(best->setup.median).text,
            100 * best->setup.median / whole_s);
}

void advice_write_job(const page *p, const tuning *t) {
    if (t->config.job.sampler) return;
    const row *best = &t->recommendation;
    const uint64_t points = t->config.job.points;
    fprintf(p->out, "%s, %s points, %s kernel on %s, by %s\n", pair_name(row_pair(best)),
            show_size(points).text, kernel_names[best->kernel], best->device_name, objective_words(t));
    fprintf(p->out, "  use   --grid %" PRIu64 " --block %" PRIu64 ", %s points a thread: %s%s, %s\n",
            best->grid, best->block, show_count(points / row_streams(best)).text,
            tuning_ran_whole_job(t) ? "" : "an estimated ", show_seconds(t->seconds).text,
            show_rate((double)points / t->seconds).text);
    write_gain(p->out, t, COMMON_OCCUPANCY, "cudaOccupancyMaxPotentialBlockSize's ");
    write_gain(p->out, t, COMMON_1024_BY_256, "");
    write_ties(p->out, t);
    write_reasons(p->out, t);
    if (!t->verified) fputs("        its count was not verified, since tuning was stopped\n", p->out);
    fputc('\n', p->out);
}

static bool same_device_and_size(const tuning *a, const tuning *b) {
    const job *own = &a->config.job, *other = &b->config.job;
    return text_equal(a->recommendation.device, b->recommendation.device) && own->sampler == other->sampler &&
           own->points == other->points;
}

/* The same job of a sampler on another kernel, or NULL. */
static const tuning *counterpart(const tuning_list *done, const tuning *t, kernel_id kernel) {
    const job *own = &t->config.job;
    for (size_t i = 0; i < done->count && own->sampler; i++) {
        const tuning *other = &done->at[i];
        config as_other = t->config;
        as_other.kernel = kernel;
        if (same_device_and_size(t, other) && own->seed == other->config.job.seed &&
            config_same_kernel(&as_other, &other->config))
            return other;
    }
    return NULL;
}

bool advice_is_baseline(const tuning_list *done, const tuning *t) {
    return t->config.kernel == KERNEL_CURAND && counterpart(done, t, KERNEL_TUNED);
}

/* One table and one conclusion cover the jobs of one device, sampler, size and kernel. */
static bool belong_together(const tuning_list *done, const tuning *a, const tuning *b) {
    return same_device_and_size(a, b) && a->config.kernel == b->config.kernel && !advice_is_baseline(done, b);
}

/* The row's own time where it has one, so that the table agrees with the conclusion and the results file. */
static double seconds_of(const tuning *t) {
    return tuning_ran_whole_job(t) ? best_time(&t->recommendation, t->request.objective).median : t->seconds;
}

static shown show_time(const tuning *t) {
    return show("%s%s", tuning_ran_whole_job(t) ? "" : "about ", show_seconds(seconds_of(t)).text);
}

static void add_table_line(table *lines, const tuning_list *done, const tuning *t) {
    const row *best = &t->recommendation;
    const tuning *curand = t->config.kernel == KERNEL_TUNED ? counterpart(done, t, KERNEL_CURAND) : NULL;
    table_add(lines, pair_name(row_pair(best)));
    table_add(lines, best->math);
    table_add(lines, row_show_launch(best).text);
    table_add(lines, best->compiled_with);
    table_add(lines, show_time(t).text);
    table_add(lines, curand ? show_time(curand).text : "");
    table_add(lines, curand ? show_ratio(seconds_of(curand) / seconds_of(t)).text : "");
    table_add(lines, t->verified ? row_show_notes(best).text : "not verified");
}

static void write_table(const page *p, const tuning_list *done, const tuning *first) {
    const row *about = &first->recommendation;
    page_paragraph(p, "%s%s%s, %s samples on %s: the %s kernel at its best launch, by %s", about->sampler,
                   *about->defines ? " " : "", about->defines, show_size(first->config.job.points).text,
                   about->device_name, kernel_names[about->kernel], objective_words(first));
    table lines = table_new("generator|math|grid x block|compiled with|>time|>curand's time|>speed-up|notes");
    for (size_t i = 0; i < done->count; i++)
        if (belong_together(done, first, &done->at[i])) add_table_line(&lines, done, &done->at[i]);
    page_table(p, &lines);
}

static void write_conclusion(const page *p, const tuning_list *done, const tuning *first) {
    row_list rows = {0};
    size_t unfinished = 0;
    for (size_t i = 0; i < done->count; i++) {
        const tuning *t = &done->at[i];
        if (!belong_together(done, first, t)) continue;
        if (t->verified && tuning_ran_whole_job(t))
            row_list_add(&rows, &t->recommendation);
        else
            unfinished++;
    }
    /* One job of pi has already been explained in full. */
    const size_t fewest = first->config.job.sampler ? 1 : 2;
    if (rows.count >= fewest) conclusion_write_by(p, &rows, first->request.objective);
    if (unfinished && rows.count + unfinished >= fewest)
        page_paragraph(
            p, "No conclusion is drawn from the %s that had no time to run whole; give a larger --budget.",
            show_many(unfinished, "job").text);
    free((void *)rows.at);
}

static bool is_first_of_its_group(const tuning_list *done, size_t index) {
    for (size_t i = 0; i < index; i++)
        if (belong_together(done, &done->at[index], &done->at[i])) return false;
    return !advice_is_baseline(done, &done->at[index]);
}

void advice_write_conclusions(const page *p, const tuning_list *done) {
    for (size_t i = 0; i < done->count; i++) {
        if (!is_first_of_its_group(done, i)) continue;
        if (done->at[i].config.job.sampler) write_table(p, done, &done->at[i]);
        write_conclusion(p, done, &done->at[i]);
    }
}
