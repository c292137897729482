#include "bench/report/plot.h"

#include "bench/text/escape.h"
#include "core/portable.h"

#include <stdlib.h>

void plot_panel(plot *p, char *title) {
    free(p->next_title);
    p->next_title = title;
}

void plot_series(plot *p, char *name, size_t colour, int dashes) {
    if (p->next_title) {
        p->titles = grow((void *)p->titles, p->panels, sizeof(char *));
        p->titles[p->panels++] = p->next_title;
        p->next_title = NULL;
    }
    p->series = grow(p->series, p->count, sizeof *p->series);
    p->series[p->count++] = (series){name, colour, dashes, p->panels - 1};
}

void plot_dot(plot *p, dot d) {
    series *s = &p->series[p->count - 1];
    s->dots = grow(s->dots, s->count, sizeof *s->dots);
    s->dots[s->count++] = d;
}

void plot_free(plot *p) {
    for (size_t i = 0; i < p->panels; i++) free(p->titles[i]);
    for (size_t i = 0; i < p->count; i++) {
        free(p->series[i].name);
        free(p->series[i].dots);
    }
    free((void *)p->titles);
    free(p->next_title);
    free(p->series);
}

void plot_write_data(FILE *out, const plot *p) {
    for (const series *s = p->series; s < p->series + p->count; s++) {
        fprintf(out, "# %s: %s\n", p->titles[s->panel], s->name);
        for (const dot *d = s->dots; d < s->dots + s->count; d++)
            fprintf(out, "%.10g %.6g %.10g %.10g %.6g\n", d->x, d->y, d->low, d->high, d->extra);
        fputs("\n\n", out);
    }
}

void plot_write_variables(FILE *out, const plot *p, const char *name, const char *heading) {
    fprintf(out, "# Redraw with: gnuplot %s.gp\nchart = \"%s\"\nheading = ", name, name);
    escape_gnuplot(out, heading);
    fprintf(out, "\npanels = %zu\narray caption[panels]; array from[panels]; array upto[panels]\n",
            p->panels);
    fprintf(out, "array name[%zu]; array colour[%zu]; array dashes[%zu]; array marked[%zu]\n", p->count,
            p->count, p->count, p->count);
    for (size_t i = 0; i < p->count; i++) {
        const series *s = &p->series[i];
        if (!i || s[-1].panel != s->panel) {
            fprintf(out, "from[%zu] = %zu; caption[%zu] = ", s->panel + 1, i + 1, s->panel + 1);
            escape_gnuplot(out, p->titles[s->panel]);
            fputc('\n', out);
        }
        fprintf(out, "marked[%zu] = %zu; ", i + 1, s->count);
        fprintf(out, "colour[%zu] = %zu; dashes[%zu] = %d; name[%zu] = ", i + 1, s->colour + 1, i + 1,
                s->dashes + 1, i + 1);
        escape_gnuplot(out, s->name);
        fputc('\n', out);
        if (i + 1 == p->count || s[1].panel != s->panel)
            fprintf(out, "upto[%zu] = %zu\n", s->panel + 1, i + 1);
    }
    fputc('\n', out);
}
