#include "bench/report/findings.h"

#include "bench/compare/problems.h"
#include "bench/report/charts.h"
#include "bench/report/slice.h"
#include "bench/report/summary.h"
#include "bench/results/best.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* In float, if the source has any. */
static const row *fastest_row(const source *s, int kernel) {
    const row *fastest = NULL;
    for (int precision = 0; precision < PRECISION_COUNT && !fastest; precision++)
        for (int rng = 0; rng < RNG_COUNT; rng++) {
            const row *w = best_of(&s->ok[kernel][pair_of(rng, precision)]);
            if (w && (!fastest || w->points_per_s > fastest->points_per_s)) fastest = w;
        }
    return fastest;
}

static void say_generator(char **text, const source *s, const row *fastest) {
    char *others = NULL;
    for (int rng = 0; rng < RNG_COUNT; rng++) {
        const row *w = best_at(&s->ok[fastest->kernel][pair_of(rng, fastest->precision)], fastest->points);
        if (w && w != fastest)
            text_append(&others, "%s %s %s", others ? " and" : ",",
                        show_ratio(fastest->points_per_s / w->points_per_s).text, rng_names[rng]);
    }
    text_append(text, "With the %s kernel in %s, %s%s counts %s points at %s%s.",
                kernel_names[fastest->kernel], precision_names[fastest->precision], rng_names[fastest->rng],
                others ? " is the fastest generator: it" : "", show_size(fastest->points).text,
                show_rate(fastest->points_per_s).text, others ? others : "");
    free(others);
}

static int by_threads(const row *a, const row *b) { return order_of(a->threads, b->threads); }

static void say_launch(char **text, const source *s, const row *best) {
    const row_list *all = &s->ok[best->kernel][row_pair(best)];
    row_list launches = {0};
    for (size_t i = 0; i < all->count; i++)
        if (all->at[i]->points == best->points) row_list_add(&launches, all->at[i]);
    row_list_keep_fastest(&launches, s->gpu ? row_order_launch : by_threads);
    size_t level = 0;
    uint64_t smallest = best->block, largest = best->block;
    double slowest = best->points_per_s;
    for (size_t i = 0; i < launches.count; i++) {
        const row *w = launches.at[i];
        slowest = fmin(slowest, w->points_per_s);
        if (w->points_per_s < PLATEAU * best->points_per_s) continue;
        level++;
        smallest = min_u64(smallest, w->block);
        largest = max_u64(largest, w->block);
    }
    if (launches.count > 1)
        text_append(text, "\nIts best launch for counting is %s.", row_show_launch(best).text);
    if (launches.count > 1 && s->gpu)
        text_append(text,
                    " Of %zu launches, the plateau within 1%% of it holds %zu, with blocks of %" PRIu64
                    "%s. The worst reaches %.0f%%.",
                    launches.count, level, smallest,
                    largest > smallest ? show(" to %" PRIu64, largest).text : "",
                    100 * slowest / best->points_per_s);
    free((void *)launches.at);
}

/* tuned decides most double points in float, so any other kernel tells the cost better. */
static void say_double(char **text, const source *s) {
    static const kernel_id order[] = {KERNEL_CURAND, KERNEL_SCALAR, KERNEL_NAIVE, KERNEL_TUNED};
    char *costs = NULL;
    for (size_t k = 0; k < COUNT_OF(order) && !costs; k++) {
        for (int rng = 0; rng < RNG_COUNT; rng++) {
            const row *wide = best_of(&s->ok[order[k]][pair_of(rng, PRECISION_DOUBLE)]);
            const row *narrow =
                wide ? best_at(&s->ok[order[k]][pair_of(rng, PRECISION_FLOAT)], wide->points) : NULL;
            if (narrow)
                text_append(&costs, "%s %s for %s%s", costs ? "," : "",
                            show_ratio(narrow->points_per_s / wide->points_per_s).text, rng_names[rng],
                            rng == RNG_MRG32K3A ? " (whose doubles have only 32 bits)" : "");
        }
        if (costs)
            text_append(text, "\nWith %s%s, double's time over float's is%s.", kernel_names[order[k]],
                        order[k] == KERNEL_TUNED ? ", which decides most double points in float" : "", costs);
    }
    free(costs);
}

static void say_speed_up(char **text, const source *s, const source *cpu, const row *fastest) {
    const row *rival = best_of(&cpu->ok[s->gpu ? KERNEL_TUNED : KERNEL_SCALAR][row_pair(fastest)]);
    const row *tuned =
        fastest->kernel == KERNEL_TUNED ? NULL : best_of(&s->ok[KERNEL_TUNED][row_pair(fastest)]);
    if (!rival || rival == fastest) return;
    text_append(text, "\nFor %s, %s counts %s as fast as the CPU's %s kernel (%s)",
                pair_name(row_pair(fastest)), kernel_names[fastest->kernel],
                show_ratio(fastest->points_per_s / rival->points_per_s).text, kernel_names[rival->kernel],
                row_show_launch(rival).text);
    if (tuned)
        text_append(text, ", and tuned %s", show_ratio(tuned->points_per_s / rival->points_per_s).text);
    text_append(text, ".");
}

static void say_overtaking(char **text, const source *s, const source *cpu, int kernel) {
    slice ours = slice_by_size(s, kernel), theirs = slice_by_size(cpu, KERNEL_TUNED);
    for (int cold = 0; cold < 2 && ours.rows.count && theirs.rows.count; cold++) {
        const double startup_s = cold ? ours.rows.at[0]->startup_s : 0,
                     points = slice_overtaking(&ours, &theirs, startup_s);
        if (row_pair(ours.rows.at[0]) != row_pair(theirs.rows.at[0]) || isnan(points)) break;
        const bool beyond = points > (double)min_u64(ours.rows.at[ours.rows.count - 1]->points,
                                                     theirs.rows.at[theirs.rows.count - 1]->points);
        if (cold)
            text_append(text, " With its start-up of %s, it does so from about %s%s.",
                        show_seconds(startup_s).text, show_rough(points).text,
                        beyond ? " (extrapolated)" : "");
        else
            text_append(text, "\nBy the whole job, %s overtakes the tuned CPU from about %s points of %s%s.",
                        kernel_names[kernel], show_rough(points).text, pair_name(row_pair(ours.rows.at[0])),
                        beyond ? " (extrapolated)" : "");
    }
    slice_free(&ours);
    slice_free(&theirs);
}

static void write_source(const page *p, const dataset *d, const source *s) {
    const int kernel = source_lead_kernel(s);
    if (kernel < 0) return;
    const row *fastest = fastest_row(s, kernel);
    const source *cpu = s->gpu ? dataset_cpu_beside(d, s) : s;
    char *text = NULL;
    say_generator(&text, s, fastest);
    say_launch(&text, s, fastest);
    say_double(&text, s);
    if (cpu) say_speed_up(&text, s, cpu, fastest);
    if (cpu && s->gpu) say_overtaking(&text, s, cpu, kernel);
    page_paragraph(p, "%s is %s:", s->name, s->first->device_name);
    page_list(p, text);
    free(text);
}

void findings_write(const page *p, const dataset *d) {
    error wrong = {0};
    if (!dataset_check_counts(d, &wrong)) page_paragraph(p, "Do not trust these results: %s.", wrong.message);
    for (size_t i = 0; i < min_u64(d->source_count, CHART_SOURCES); i++) write_source(p, d, &d->sources[i]);
    if (d->source_count > CHART_SOURCES)
        page_paragraph(p, "The findings and charts cover the first %d devices. The tables have all %zu.",
                       CHART_SOURCES, d->source_count);
    if (!problems_write(p, d)) page_paragraph(p, "No row is wrong, failed, noisy or throttled.");
}
