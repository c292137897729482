/* Charts against the size of the job. */
#include "bench/report/fill.h"

#include <math.h>
#include <stdlib.h>

/* Adds the time at `offset` in each row, and `delay_s`, where they are known. */
static void add_times(plot *p, const dataset *d, const source *s, const slice *line, size_t offset,
                      double delay_s, const char *what) {
    bool named = false;
    for (size_t i = 0; i < line->rows.count && !isnan(delay_s); i += fill_stride(line->rows.count)) {
        const row *w = line->rows.at[i];
        const interval t = *(const interval *)((const char *)w + offset);
        if (!(t.median > 0)) continue;
        if (!named)
            fill_series(p, d, s, delay_s || offset == offsetof(row, setup), what, pair_name(row_pair(w)));
        named = true;
        plot_dot(p, (dot){(double)w->points, t.median + delay_s, (t.low > 0 ? t.low : t.median) + delay_s,
                          (t.high > 0 ? t.high : t.median) + delay_s});
    }
}

void fill_size(const chart *c, const dataset *d, plot *p) {
    (void)c;
    for (int k = 0; k < KERNEL_COUNT; k++) {
        plot_panel(p, text_format("%s kernel, default launch", kernel_names[advice_order[k]]));
        for (const source *s = d->sources; s < fill_end(d); s++) {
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
            for (const source *s = d->sources; s < fill_end(d); s++) {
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
    for (const source *s = d->sources; s < fill_end(d); s++) {
        row_list jobs = {0};
        bool sizes = false, pairs = false;
        for (size_t i = 0; i < s->rows.count; i++) {
            const row *w = s->rows.at[i];
            if (w->status != ROW_OK || (*w->experiment && !text_has_word(w->experiment, "error"))) continue;
            row_list_add(&jobs, w);
            sizes |= w->points != jobs.at[0]->points;
            pairs |= row_pair(w) != row_pair(jobs.at[0]);
        }
        row_list_keep_fastest(&jobs, row_order_job);
        if (sizes) fill_series(p, d, s, 0, pairs ? "all generators" : pair_name(row_pair(jobs.at[0])), "");
        for (size_t i = 0; sizes && i < jobs.count; i += fill_stride(jobs.count))
            plot_dot(p, (dot){(double)jobs.at[i]->points, fabs(jobs.at[i]->pi - PI)});
        free((void *)jobs.at);
    }
}
