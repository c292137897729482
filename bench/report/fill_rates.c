/* Charts of the rate: lines against one quantity, and bars. */
#include "bench/report/fill.h"

#include "bench/results/best.h"

#include <math.h>
#include <stdlib.h>

static void add_line(plot *p, const chart *c, const dataset *d, const source *s, int k, int pair) {
    slice line = slice_make(&s->ok[advice_order[k]][pair], &c->rule);
    if (line.rows.count) {
        char *held = slice_describe(&line);
        fill_series(p, d, s, s->gpu ? k : k / 3, kernel_names[advice_order[k]], held);
        free(held);
    }
    for (size_t i = 0; i < line.rows.count; i += fill_stride(line.rows.count)) {
        const row *w = line.rows.at[i], *first = line.rows.at[0];
        dot at = fill_rate(slice_quantity(w, c->rule.along), w->points, w->time);
        at.extra = 1e-9 * first->points_per_s * at.x / slice_quantity(first, c->rule.along);
        plot_dot(p, at);
    }
    slice_free(&line);
}

void fill_lines(const chart *c, const dataset *d, plot *p) {
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
        plot_panel(p, text_format("%s", pair_name(pair)));
        for (const source *s = d->sources; s < fill_end(d); s++)
            for (int k = 0; k < KERNEL_COUNT && c->on & (s->gpu ? ON_GPU : ON_CPU); k++)
                add_line(p, c, d, s, k, pair);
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
        for (const source *s = d->sources; s < fill_end(d); s++)
            for (int kernel = 0; kernel < KERNEL_COUNT && s->gpu == gpu; kernel++) {
                const row *w = (whole ? quickest_whole_job : best_of)(&s->ok[kernel][pair]);
                if (!w) continue;
                dot at = fill_rate(++place, w->points, whole ? w->total : w->time);
                if (!first) first = at.y;
                at.extra = at.y / first;
                fill_series(p, d, s, 0, kernel_names[kernel],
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
