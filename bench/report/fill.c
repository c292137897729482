/* Picks each chart's rows and turns them into dots. Rates are in G points a second. */
#include "bench/report/charts.h"

#include "bench/results/best.h"
#include "bench/tune/tuner.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { MOST_DOTS = 400, NAME_COLUMNS = 26, MOST_HEAT_SIDE = 64 };

static const source *sources_end(const dataset *d) {
    return d->sources + min_u64(d->source_count, CHART_SOURCES);
}
static bool is_for(const chart *c, const source *s) { return c->on & (s->gpu ? ON_GPU : ON_CPU); }

static char *short_name(const source *s) { return text_shorten(s->name, NAME_COLUMNS); }

static void add_series(plot *p, const dataset *d, const source *s, int dashes, const char *what,
                       const char *detail) {
    char *name = short_name(s);
    text_append(&name, " %s%s%s", what, *detail ? ": " : "", detail);
    plot_series(p, name, (size_t)(s - d->sources), dashes);
}

static dot rate_dot(double x, uint64_t points, interval time) {
    const double scale = 1e-9 * (double)points, rate = scale / time.median;
    return (dot){x, rate, time.high > 0 ? scale / time.high : rate, time.low > 0 ? scale / time.low : rate};
}

/* Steps through a long list so that a series stays small. */
static size_t stride(size_t count) { return divide_up(count, MOST_DOTS); }

static void add_line(plot *p, const chart *c, const dataset *d, const source *s, int k, int pair) {
    slice line = slice_make(&s->ok[advice_order[k]][pair], &c->rule);
    if (line.rows.count) {
        char *held = slice_describe(&line);
        add_series(p, d, s, s->gpu ? k : k / 3, kernel_names[advice_order[k]], held);
        free(held);
    }
    for (size_t i = 0; i < line.rows.count; i += stride(line.rows.count)) {
        const row *w = line.rows.at[i], *first = line.rows.at[0];
        dot at = rate_dot(slice_quantity(w, c->rule.along), w->points, w->time);
        at.extra = 1e-9 * first->points_per_s * at.x / slice_quantity(first, c->rule.along);
        plot_dot(p, at);
    }
    slice_free(&line);
}

void fill_lines(const chart *c, const dataset *d, plot *p) {
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
        plot_panel(p, text_format("%s", pair_name(pair)));
        for (const source *s = d->sources; s < sources_end(d); s++)
            for (int k = 0; k < KERNEL_COUNT && is_for(c, s); k++) add_line(p, c, d, s, k, pair);
    }
}

static const row *quickest_whole_job(const row_list *rows) {
    const uint64_t points = best_points(rows);
    const row *best = NULL;
    for (size_t i = 0; i < rows->count; i++) {
        const row *w = rows->at[i];
        if (w->points == points && w->total.median > 0 && (!best || w->total.median < best->total.median))
            best = w;
    }
    return best;
}

/* From the CPU's plainest kernel to the GPU's most tuned. */
static void add_steps(const dataset *d, plot *p, int pair, bool whole) {
    double first = 0, place = 0;
    plot_panel(p, text_format("%s", pair_name(pair)));
    for (int gpu = 0; gpu < 2; gpu++)
        for (const source *s = d->sources; s < sources_end(d); s++)
            for (int kernel = 0; kernel < KERNEL_COUNT && s->gpu == gpu; kernel++) {
                const row *w = (whole ? quickest_whole_job : best_of)(&s->ok[kernel][pair]);
                if (!w) continue;
                dot at = rate_dot(++place, w->points, whole ? w->total : w->time);
                if (!first) first = at.y;
                at.extra = at.y / first;
                add_series(p, d, s, 0, kernel_names[kernel],
                           show("%s points, %s", show_size(w->points).text, row_show_launch(w).text).text);
                plot_dot(p, at);
            }
}

void fill_bars(const chart *c, const dataset *d, plot *p) {
    (void)c;
    for (int pair = 0; pair < PAIR_COUNT; pair++) add_steps(d, p, pair, false);
}

void fill_ladder(const chart *c, const dataset *d, plot *p) {
    (void)c;
    for (int pair = 0; pair < PAIR_COUNT; pair++) add_steps(d, p, pair, true);
    if (p->count > p->panels) return;
    plot_free(p); /* no ladder has two steps */
    *p = (plot){0};
}

static int by_block(const row *a, const row *b) { return order_of(a->block, b->block); }
static int by_grid(const row *a, const row *b) { return order_of(a->grid, b->grid); }
static int by_launch(const row *a, const row *b) {
    return a->block == b->block ? by_grid(a, b) : by_block(a, b);
}

/* The fastest row of each group. The list is sorted by `order` and replaced. */
static void keep_fastest(row_list *rows, row_order order) {
    row_list_sort(rows, order);
    row_list rest = *rows;
    for (rows->count = 0; rest.count;) {
        const row_list group = row_list_take_group(&rest, order);
        const row *fastest = group.at[0];
        for (size_t i = 1; i < group.count; i++)
            if (group.at[i]->points_per_s > fastest->points_per_s) fastest = group.at[i];
        rows->at[rows->count++] = fastest;
    }
}

/* The launches of a GPU's leading kernel for the quoted job: a preset's map, or a plain sweep's. */
static row_list launches_of(const source *s, int pair) {
    row_list rows = {0};
    const int kernel = source_lead_kernel(s);
    if (!s->gpu || kernel < 0) return rows;
    const row_list *all = &s->ok[kernel][pair];
    const row *best = best_of(all);
    for (int same_each = 0; same_each < 2 && rows.count < 2; same_each++) {
        rows.count = 0;
        for (size_t i = 0; i < all->count; i++) {
            const row *w = all->at[i];
            const bool alike =
                same_each ? w->points_per_thread == best->points_per_thread : w->points == best->points;
            if (alike && (!*w->experiment || text_has_word(w->experiment, "block"))) row_list_add(&rows, w);
        }
    }
    keep_fastest(&rows, by_launch);
    return rows;
}

static shown launches_held(const row_list *rows) {
    const row *w = rows->at[0];
    return w->points == rows->at[rows->count - 1]->points
               ? show("%s points", show_size(w->points).text)
               : show("%s a thread", show_size(w->points_per_thread).text);
}

/* The distinct values of one axis, thinned to fit. */
static row_list heat_side(const row_list *rows, row_order order) {
    row_list side = {0};
    for (size_t i = 0; i < rows->count; i++) row_list_add(&side, rows->at[i]);
    keep_fastest(&side, order);
    const size_t all = side.count, step = divide_up(all, MOST_HEAT_SIDE);
    side.count = 0;
    for (size_t i = 0; i < all; i += step) side.at[side.count++] = side.at[i];
    return side;
}

static void add_heat(plot *p, const source *s, const row_list *rows) {
    row_list blocks = heat_side(rows, by_block), grids = heat_side(rows, by_grid);
    double fastest = 0;
    for (size_t i = 0; i < rows->count; i++) fastest = fmax(fastest, rows->at[i]->points_per_s);
    /* A block sweep whose grid follows the block is a diagonal, not a map. */
    if (blocks.count > 1 && grids.count > 1 && rows->count > max_u64(blocks.count, grids.count)) {
        char *name = short_name(s);
        plot_panel(p, text_format("%s %s\n%s, %s", name, kernel_names[rows->at[0]->kernel],
                                  pair_name(row_pair(rows->at[0])), launches_held(rows).text));
        plot_series(p, name, 0, 0);
        for (size_t x = 0; x < blocks.count; x++)
            for (size_t y = 0; y < grids.count; y++) {
                const row *w = row_list_find(
                    rows, &(row){.block = blocks.at[x]->block, .grid = grids.at[y]->grid}, by_launch);
                if (w)
                    plot_dot(p, (dot){(double)x, (double)y, (double)w->block, (double)w->grid,
                                      100 * w->points_per_s / fastest});
            }
    }
    free((void *)blocks.at);
    free((void *)grids.at);
}

void fill_heat(const chart *c, const dataset *d, plot *p) {
    (void)c;
    for (const source *s = d->sources; s < sources_end(d); s++)
        for (int pair = 0; pair < PAIR_COUNT; pair++) {
            const row_list rows = launches_of(s, pair);
            if (rows.count) add_heat(p, s, &rows);
            free((void *)rows.at);
        }
}

void fill_occupancy(const chart *c, const dataset *d, plot *p) {
    (void)c;
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
        plot_panel(p, text_format("%s", pair_name(pair)));
        for (const source *s = d->sources; s < sources_end(d); s++) {
            const row_list rows = launches_of(s, pair);
            const bool shows = rows.count > 2 && !isnan(rows.at[0]->occupancy);
            if (shows) add_series(p, d, s, 0, kernel_names[rows.at[0]->kernel], launches_held(&rows).text);
            for (size_t i = 0; shows && i < rows.count; i += stride(rows.count))
                plot_dot(p, rate_dot(100 * rows.at[i]->occupancy, rows.at[i]->points, rows.at[i]->time));
            free((void *)rows.at);
        }
    }
}

/* Adds the time at `offset` in each row, and `delay_s`, where they are known. */
static void add_times(plot *p, const dataset *d, const source *s, const slice *line, size_t offset,
                      double delay_s, const char *what) {
    bool named = false;
    for (size_t i = 0; i < line->rows.count && !isnan(delay_s); i += stride(line->rows.count)) {
        const row *w = line->rows.at[i];
        const interval t = *(const interval *)((const char *)w + offset);
        if (!(t.median > 0)) continue;
        if (!named)
            add_series(p, d, s, delay_s || offset == offsetof(row, setup), what, pair_name(row_pair(w)));
        named = true;
        plot_dot(p, (dot){(double)w->points, t.median + delay_s, (t.low > 0 ? t.low : t.median) + delay_s,
                          (t.high > 0 ? t.high : t.median) + delay_s});
    }
}

void fill_size(const chart *c, const dataset *d, plot *p) {
    (void)c;
    for (int k = 0; k < KERNEL_COUNT; k++) {
        plot_panel(p, text_format("%s kernel, default launch", kernel_names[advice_order[k]]));
        for (const source *s = d->sources; s < sources_end(d); s++) {
            slice line = slice_by_size(s, (int)advice_order[k]);
            add_times(p, d, s, &line, offsetof(row, time), 0, "counting");
            add_times(p, d, s, &line, offsetof(row, setup), 0, "set-up");
            slice_free(&line);
        }
    }
}

void fill_overtaking(const chart *c, const dataset *d, plot *p) {
    (void)c;
    for (int kernel = KERNEL_NAIVE; kernel < KERNEL_COUNT; kernel++) {
        const size_t before = p->count;
        plot_panel(p, text_format("%s on the GPU, tuned on the CPU", kernel_names[kernel]));
        for (int gpu = 1; gpu >= 0 && (gpu || p->count > before); gpu--)
            for (const source *s = d->sources; s < sources_end(d); s++) {
                if (s->gpu != gpu || !dataset_cpu_beside(d, s)) continue;
                slice line = slice_by_size(s, gpu ? kernel : KERNEL_TUNED);
                add_times(p, d, s, &line, offsetof(row, total), 0, "whole job");
                if (gpu && s->first->startup_s > 0)
                    add_times(p, d, s, &line, offsetof(row, total), s->first->startup_s, "with start-up");
                slice_free(&line);
            }
    }
}

void fill_error(const chart *c, const dataset *d, plot *p) {
    (void)c;
    plot_panel(p, text_format("%s", ""));
    for (const source *s = d->sources; s < sources_end(d); s++) {
        row_list jobs = {0};
        bool sizes = false, pairs = false;
        for (size_t i = 0; i < s->rows.count; i++) {
            const row *w = s->rows.at[i];
            if (w->status != ROW_OK || (*w->experiment && !text_has_word(w->experiment, "error"))) continue;
            row_list_add(&jobs, w);
            sizes |= w->points != jobs.at[0]->points;
            pairs |= row_pair(w) != row_pair(jobs.at[0]);
        }
        keep_fastest(&jobs, row_order_job);
        if (sizes) add_series(p, d, s, 0, pairs ? "all generators" : pair_name(row_pair(jobs.at[0])), "");
        for (size_t i = 0; sizes && i < jobs.count; i += stride(jobs.count))
            plot_dot(p, (dot){(double)jobs.at[i]->points, fabs(jobs.at[i]->pi - PI)});
        free((void *)jobs.at);
    }
}

/* Each search's rows end with its recommendation, which gives the job's size. */
static void add_search(plot *p, const dataset *d, const source *s, const row_list *rows, size_t first,
                       size_t last) {
    const row *best = rows->at[last];
    add_series(p, d, s, 0, kernel_names[best->kernel],
               show("%s points, use %s", show_size(best->points).text, row_show_launch(best).text).text);
    for (size_t i = last + 1, step = stride(last + 1 - first); i > first; i -= min_u64(step, i)) {
        const row *w = rows->at[i - 1];
        const double total_s =
            w->total.median + w->time.median * ((double)best->points / (double)w->points - 1);
        if (text_has_word(w->experiment, EXPERIMENT_SEARCH))
            plot_dot(p, (dot){(double)row_streams(w), 1e3 * total_s,
                              .extra = (w->points == best->points) + (w == best)});
    }
}

void fill_search(const chart *c, const dataset *d, plot *p) {
    (void)c;
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
        plot_panel(p, text_format("%s", pair_name(pair)));
        for (const source *s = d->sources; s < sources_end(d); s++)
            for (int kernel = 0; kernel < KERNEL_COUNT; kernel++) {
                const row_list *rows = &s->ok[kernel][pair];
                for (size_t i = 0, first = 0, drawn = 0; i < rows->count && drawn < CHART_SOURCES; i++) {
                    const row *w = rows->at[i];
                    if (!text_has_word(w->experiment, EXPERIMENT_SEARCH) ||
                        !text_has_word(w->experiment, EXPERIMENT_BEST) || !(w->total.median > 0))
                        continue;
                    add_search(p, d, s, rows, first, i);
                    first = i + 1, drawn++;
                }
            }
    }
}
