/* Charts with a mark for each launch. */
#include "bench/report/fill.h"

#include "bench/results/best.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_HEAT_SIDE = 64 };

static int by_block(const row *a, const row *b) { return order_of(a->block, b->block); }
static int by_grid(const row *a, const row *b) { return order_of(a->grid, b->grid); }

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
    row_list_keep_fastest(&rows, row_order_launch);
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
    row_list_keep_fastest(&side, order);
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
        char *name = fill_name(s);
        plot_panel(p, text_format("%s %s\n%s, %s", name, kernel_names[rows->at[0]->kernel],
                                  pair_name(row_pair(rows->at[0])), launches_held(rows).text));
        plot_series(p, name, 0, 0);
        for (size_t x = 0; x < blocks.count; x++)
            for (size_t y = 0; y < grids.count; y++) {
                const row_list cell = row_list_find(
                    rows, &(row){.block = blocks.at[x]->block, .grid = grids.at[y]->grid}, row_order_launch);
                const row *w = cell.count ? cell.at[0] : NULL;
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
    for (const source *s = d->sources; s < fill_end(d); s++)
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
        for (const source *s = d->sources; s < fill_end(d); s++) {
            const row_list rows = launches_of(s, pair);
            const bool shows = rows.count > 2 && !isnan(rows.at[0]->occupancy);
            if (shows) fill_series(p, d, s, 0, kernel_names[rows.at[0]->kernel], launches_held(&rows).text);
            for (size_t i = 0; shows && i < rows.count; i += fill_stride(rows.count))
                plot_dot(p, fill_rate(100 * rows.at[i]->occupancy, rows.at[i]->points, rows.at[i]->time));
            free((void *)rows.at);
        }
    }
}

/* Each search's rows end with its recommendation, which gives the job's size. */
static void add_search(plot *p, const dataset *d, const source *s, const row_list *rows, size_t first,
                       size_t last) {
    const row *best = rows->at[last];
    fill_series(p, d, s, 0, kernel_names[best->kernel],
                show("%s points, use %s", show_size(best->points).text, row_show_launch(best).text).text);
    for (size_t i = last + 1, step = fill_stride(last + 1 - first); i > first; i -= min_u64(step, i)) {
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
        for (const source *s = d->sources; s < fill_end(d); s++)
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
