#include "bench/report/plot.h"

#include <math.h>
#include <stdlib.h>

static void drop_empty_series(plot *p) {
    if (!p->series_count || p->series[p->series_count - 1].count) return;
    p->series_count--;
    free(p->series[p->series_count].name);
}

void plot_finish(plot *p) {
    drop_empty_series(p);
    if (!p->panel_count) return;
    const size_t last = p->panel_count - 1;
    if (p->series_count && p->series[p->series_count - 1].panel == last) return;
    while (p->note_count && p->notes[p->note_count - 1].panel == last) {
        p->note_count--;
        free(p->notes[p->note_count].text);
    }
    free(p->panels[last].caption);
    p->panel_count--;
}

panel *plot_panel(plot *p, const char *format, ...) {
    plot_finish(p);
    p->panels = grow(p->panels, p->panel_count, sizeof *p->panels);
    panel *added = &p->panels[p->panel_count];
    p->panel_count++;
    va_list arguments;
    va_start(arguments, format);
    *added = (panel){.caption = text_vformat(format, arguments)};
    va_end(arguments);
    return added;
}

void plot_series(plot *p, series_style style, colour_id colour, const char *name) {
    drop_empty_series(p);
    p->series = grow(p->series, p->series_count, sizeof *p->series);
    p->series[p->series_count] = (series){must(strdup(name)), style, colour, p->panel_count - 1};
    p->series_count++;
}

void plot_dot(plot *p, dot d) {
    if (!isfinite(d.x) || !isfinite(d.y)) return;
    series *last = &p->series[p->series_count - 1];
    last->dots = grow(last->dots, last->count, sizeof *last->dots);
    last->dots[last->count] = d;
    last->count++;
}

void plot_point(plot *p, double x, double y) { plot_dot(p, (dot){x, y, y, y}); }

static void add_note(plot *p, size_t panel_index, note_kind kind, double x, double y, const char *text) {
    if (!isfinite(x) || !isfinite(y)) return;
    p->notes = grow(p->notes, p->note_count, sizeof *p->notes);
    p->notes[p->note_count] = (note){must(strdup(text)), kind, panel_index, x, y};
    p->note_count++;
}

void plot_note(plot *p, note_kind kind, double x, double y, const char *text) {
    add_note(p, p->panel_count - 1, kind, x, y, text);
}

void plot_note_everywhere(plot *p, note_kind kind, double x, double y, const char *text) {
    plot_finish(p);
    for (size_t i = 0; i < p->panel_count; i++) add_note(p, i, kind, x, y, text);
}

double plot_row(plot *p, note_kind kind, const char *name) {
    panel *last = &p->panels[p->panel_count - 1];
    last->rows++;
    plot_note(p, kind, 0, (double)last->rows, name);
    return (double)last->rows;
}

void plot_free(plot *p) {
    for (size_t i = 0; i < p->panel_count; i++) free(p->panels[i].caption);
    for (size_t i = 0; i < p->series_count; i++) {
        free(p->series[i].name);
        free(p->series[i].dots);
    }
    for (size_t i = 0; i < p->note_count; i++) free(p->notes[i].text);
    free(p->panels);
    free(p->series);
    free(p->notes);
    free(p->title);
    free(p->subtitle);
    free(p->reading);
    free(p->value_axis);
    *p = (plot){0};
}
