#include "bench/report/plot_script.h"

#include "bench/text/escape.h"
#include "bench/text/number.h"

#include <math.h>
#include <stdlib.h>

/* The characters that fit across the narrowest full picture, and across the picture for a phone. A title is
 * in larger type. */
enum { WIDE_TITLE = 80, WIDE_TEXT = 108, NARROW_TITLE = 42, NARROW_TEXT = 54 };

static const char *const style_names[] = {
    [SERIES_LINE] = "line",      [SERIES_DASHED] = "dashed",   [SERIES_GUIDE] = "guide",
    [SERIES_DOTS] = "dots",      [SERIES_CROSSES] = "crosses", [SERIES_RINGS] = "rings",
    [SERIES_OPEN_DOTS] = "open", [SERIES_BAND] = "band",       [SERIES_BARS] = "bars",
    [SERIES_SPOTS] = "spots",    [SERIES_CELLS] = "cells"};

static const char *const note_names[] = {
    [NOTE_UPRIGHT] = "upright",   [NOTE_LEVEL] = "level", [NOTE_POINT] = "point",
    [NOTE_CROSSING] = "crossing", [NOTE_UNDER] = "under", [NOTE_LISTED] = "listed",
    [NOTE_GROUP] = "group",       [NOTE_ROW] = "row",     [NOTE_VALUE] = "value",
    [NOTE_X_TIC] = "xtic",        [NOTE_Y_TIC] = "ytic"};

void plot_write_data(FILE *out, const plot *p) {
    for (const series *s = p->series; s < p->series + p->series_count; s++) {
        fprintf(out, "# %s: %s\n", p->panels[s->panel].caption, s->name);
        for (const dot *d = s->dots; d < s->dots + s->count; d++)
            fprintf(out, "%.10g %.6g %.6g %.6g\n", d->x, d->y, d->low, d->high);
        fputs("\n\n", out);
    }
}

static void write_text(FILE *out, const char *variable, const char *text) {
    fprintf(out, "%s = ", variable);
    escape_gnuplot(out, text ? text : "");
    fputc('\n', out);
}

/* Defines `variable` as the text broken into lines, and `variable`_lines as their number. */
static void write_wrapped(FILE *out, const char *variable, const char *text, size_t width) {
    text_list words = text_split(text ? text : "", ' ');
    char *wrapped = NULL;
    size_t lines = 0;
    size_t column = 0;
    for (size_t i = 0; i < words.count; i++) {
        const size_t word_width = text_width(words.items[i]);
        if (!word_width) continue;
        if (lines && column + 1 + word_width <= width) {
            text_append(&wrapped, " %s", words.items[i]);
            column += 1 + word_width;
        } else {
            text_append(&wrapped, "%s%s", lines ? "\n" : "", words.items[i]);
            column = word_width;
            lines++;
        }
    }
    write_text(out, variable, wrapped);
    fprintf(out, "%s_lines = %zu\n", variable, lines);
    free(wrapped);
    text_list_free(&words);
}

typedef struct {
    double least, most;
} range;

static void range_include(range *r, double value) {
    r->least = fmin(r->least, value);
    r->most = fmax(r->most, value);
}

static bool share_scale(const plot *p, size_t a, size_t b) {
    return a == b || (!p->panels[a].own_scale && !p->panels[b].own_scale);
}

static void include_interval(range *r, double value, const dot *d) {
    range_include(r, fmax(d->low, value / WIDEST_INTERVAL));
    range_include(r, fmin(d->high, value * WIDEST_INTERVAL));
}

static void include_series(const series *s, range *x, range *y) {
    for (const dot *d = s->dots; d < s->dots + s->count; d++) {
        range_include(x, d->x);
        range_include(y, d->y);
        if (s->style == SERIES_BAND) {
            range_include(y, d->low);
            range_include(y, d->high);
        } else if (s->style == SERIES_BARS || s->style == SERIES_SPOTS) {
            include_interval(x, d->x, d);
        } else if (s->style != SERIES_CELLS) {
            include_interval(y, d->y, d);
        }
    }
}

static void write_ranges(FILE *out, const plot *p, size_t index) {
    range x = {NAN, NAN};
    range y = {NAN, NAN};
    for (const series *s = p->series; s < p->series + p->series_count; s++)
        if (share_scale(p, index, s->panel)) include_series(s, &x, &y);
    for (size_t i = 0; i < p->note_count; i++) {
        const note *n = &p->notes[i];
        if (!share_scale(p, index, n->panel)) continue;
        if (n->kind == NOTE_UPRIGHT) range_include(&x, n->x);
        if (n->kind == NOTE_LEVEL) range_include(&y, n->y);
    }
    /* With %e, gnuplot takes none of them for an integer. */
    fprintf(out, "x_least[%zu] = %e; x_most[%zu] = %e; y_least[%zu] = %e; y_most[%zu] = %e\n", index + 1,
            x.least, index + 1, x.most, index + 1, y.least, index + 1, y.most);
}

static void write_panels(FILE *out, const plot *p) {
    size_t rows = 0;
    fprintf(out, "panels = %zu\narray caption[panels]\n", p->panel_count);
    fputs("array x_least[panels]; array x_most[panels]; array y_least[panels]; array y_most[panels]\n", out);
    for (size_t i = 0; i < p->panel_count; i++) {
        write_text(out, show("caption[%zu]", i + 1).text, p->panels[i].caption);
        write_ranges(out, p, i);
        rows = max_u64(rows, p->panels[i].rows);
    }
    fprintf(out, "rows = %zu\n", rows);
}

/* The key has each name once, with the look of the first series of that name. */
static bool is_in_key(const plot *p, size_t index) {
    for (size_t i = 0; i < index; i++)
        if (text_equal(p->series[i].name, p->series[index].name)) return false;
    return *p->series[index].name;
}

static void write_series(FILE *out, const plot *p) {
    fprintf(out, "series = %zu\n", p->series_count);
    fputs("array panel[series]; array style[series]; array colour[series]; array name[series]; "
          "array name_width[series]\n",
          out);
    for (size_t i = 0; i < p->series_count; i++) {
        const series *s = &p->series[i];
        const char *name = is_in_key(p, i) ? s->name : "";
        fprintf(out, "i = %zu; panel[i] = %zu; style[i] = \"%s\"; colour[i] = %d; name_width[i] = %zu; ",
                i + 1, s->panel + 1, style_names[s->style], (int)s->colour + 1, text_width(name));
        write_text(out, "name[i]", name);
    }
}

static void write_notes(FILE *out, const plot *p) {
    size_t row_name_width = 0;
    size_t value_width = 0;
    /* gnuplot has no empty arrays. */
    fprintf(out, "notes = %zu\n", p->note_count);
    fputs("array note[notes + 1]; array note_kind[notes + 1]; array note_panel[notes + 1]; "
          "array note_x[notes + 1]; array note_y[notes + 1]\n",
          out);
    for (size_t i = 0; i < p->note_count; i++) {
        const note *n = &p->notes[i];
        fprintf(out, "n = %zu; note_panel[n] = %zu; note_kind[n] = \"%s\"; note_x[n] = %e; note_y[n] = %e; ",
                i + 1, n->panel + 1, note_names[n->kind], n->x, n->y);
        write_text(out, "note[n]", n->text);
        if (n->kind == NOTE_ROW) row_name_width = max_u64(row_name_width, text_width(n->text));
        if (n->kind == NOTE_VALUE) value_width = max_u64(value_width, text_width(n->text));
    }
    fprintf(out, "row_name_width = %zu\nvalue_width = %zu\n", row_name_width, value_width);
}

void plot_write_variables(FILE *out, const plot *p, const char *name) {
    fprintf(out, "# Redraw with: gnuplot %s.gp\n", name);
    write_text(out, "chart", name);
    write_wrapped(out, "wide_title", p->title, WIDE_TITLE);
    write_wrapped(out, "wide_subtitle", p->subtitle, WIDE_TEXT);
    write_wrapped(out, "narrow_title", p->title, NARROW_TITLE);
    write_wrapped(out, "narrow_subtitle", p->subtitle, NARROW_TEXT);
    write_text(out, "value_axis", p->value_axis);
    write_text(out, "unit", p->unit);
    write_panels(out, p);
    write_series(out, p);
    write_notes(out, p);
    fputc('\n', out);
}
