#include "bench/text/page.h"

#include "bench/text/escape.h"
#include "core/portable.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_WIDTH = 100 };
#define NUMBERS_MARK '>' /* before the heading of a column of numbers */

static void write_plain(FILE *out, const char *text) { fputs(text, out); }

void page_wrap(FILE *out, const char *text, int indent) {
    const size_t width = (size_t)(LINE_WIDTH - indent);
    while (strlen(text) > width) {
        const char *space = memrchr(text, ' ', width);
        if (!space) break;
        fprintf(out, "%.*s\n%*s", (int)(space - text), text, indent, "");
        text = space + 1;
    }
    fputs(text, out);
}

static void write_wrapped(FILE *out, const char *text) { page_wrap(out, text, 0); }

/* What stands before and after a part of a page. */
typedef struct {
    const char *open, *close;
} markup;

typedef struct {
    void (*write_prose)(FILE *out, const char *text); /* NULL if prose is left out */
    void (*write_cell)(FILE *out, const char *text);
    markup heading, paragraph, list, item, table, row;
    const char *between_cells;
} style_rules;

static const style_rules styles[] = {
    [STYLE_TERMINAL] =
        {
            .write_prose = write_wrapped,
            .write_cell = write_plain,
            .heading = {"", "\n\n"},
            .paragraph = {"", "\n\n"},
            .list = {"", "\n"},
            .item = {"- ", "\n"},
            .table = {"", "\n"},
            .row = {"  ", "\n"},
            .between_cells = "  ",
        },
    [STYLE_MARKDOWN] =
        {
            .write_prose = escape_markdown,
            .write_cell = escape_markdown,
            .heading = {"## ", "\n\n"},
            .paragraph = {"", "\n\n"},
            .list = {"", "\n"},
            .item = {"- ", "\n"},
            .table = {"", "\n"},
            .row = {"| ", " |\n"},
            .between_cells = " | ",
        },
    [STYLE_CSV] =
        {
            .write_cell = escape_csv,
            .table = {"", ""},
            .row = {"", "\n"},
            .between_cells = ",",
        },
    [STYLE_HTML] =
        {
            .write_prose = escape_html,
            .write_cell = escape_html,
            .heading = {"<h2>", "</h2>\n"},
            .paragraph = {"<p>", "</p>\n"},
            .list = {"<ul>\n", "</ul>\n"},
            .item = {"<li>", "</li>\n"},
            .table = {"<div class=\"wide\"><table>\n", "</table></div>\n"},
            .row = {"<tr>", "</tr>\n"},
            .between_cells = "",
        },
};

__attribute__((format(printf, 3, 0))) static void write_prose(const page *p, markup around,
                                                              const char *format, va_list arguments) {
    const style_rules *style = &styles[p->style];
    if (!style->write_prose) return;
    char *text = text_vformat(format, arguments);
    fputs(around.open, p->out);
    style->write_prose(p->out, text);
    fputs(around.close, p->out);
    free(text);
}

void page_heading(const page *p, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_prose(p, styles[p->style].heading, format, arguments);
    va_end(arguments);
}

void page_paragraph(const page *p, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_prose(p, styles[p->style].paragraph, format, arguments);
    va_end(arguments);
}

void page_list(const page *p, const char *text) {
    const style_rules *style = &styles[p->style];
    if (!style->write_prose) return;
    text_list items = text_split(text, '\n');
    fputs(style->list.open, p->out);
    for (size_t i = 0; i < items.count; i++) {
        fputs(style->item.open, p->out);
        style->write_cell(p->out, items.items[i]);
        fputs(style->item.close, p->out);
    }
    fputs(style->list.close, p->out);
    text_list_free(&items);
}

table table_new(const char *headings) { return (table){.headings = text_split(headings, '|')}; }

void table_add(table *t, const char *text) { text_list_add(&t->cells, must(strdup(text))); }

void table_addf(table *t, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_list_add(&t->cells, text_vformat(format, arguments));
    va_end(arguments);
}

typedef struct {
    const char *heading;
    bool holds_numbers;
    bool shown, last_shown;
    size_t width; /* of its widest cell or its heading; not worked out for CSV */
} column_layout;

static size_t widest_cell(const table *t, size_t index) {
    size_t widest = 0;
    for (size_t i = index; i < t->cells.count; i += t->headings.count)
        widest = max_u64(widest, text_width(t->cells.items[i]));
    return widest;
}

/* The caller frees the result. */
static column_layout *lay_out(const page *p, const table *t) {
    column_layout *layout = allocate(t->headings.count, sizeof *layout);
    size_t last_shown = 0;
    for (size_t i = 0; i < t->headings.count; i++) {
        column_layout *c = &layout[i];
        const char *heading = t->headings.items[i];
        c->holds_numbers = *heading == NUMBERS_MARK;
        c->heading = c->holds_numbers ? heading + 1 : heading;
        c->shown = true;
        if (p->style != STYLE_CSV) {
            const size_t widest = widest_cell(t, i);
            c->shown = widest > 0;
            c->width = max_u64(widest, text_width(c->heading));
        }
        if (c->shown) last_shown = i;
    }
    layout[last_shown].last_shown = true;
    return layout;
}

typedef enum { LINE_OF_HEADINGS, LINE_OF_MARKDOWN_RULES, LINE_OF_CELLS } line_kind;

static void write_padded_cell(FILE *out, const column_layout *c, const char *text) {
    const int padding = (int)(c->width - text_width(text));
    if (c->holds_numbers)
        fprintf(out, "%*s%s", padding, "", text);
    else if (c->last_shown)
        fputs(text, out);
    else
        fprintf(out, "%s%*s", text, padding, "");
}

static void write_html_cell(FILE *out, const column_layout *c, const char *tag, const char *text) {
    fprintf(out, "<%s%s>", tag, c->holds_numbers ? " class=\"n\"" : "");
    escape_html(out, text);
    fprintf(out, "</%s>", tag);
}

static void write_cell(const page *p, const column_layout *c, line_kind kind, const char *text) {
    if (p->style == STYLE_TERMINAL)
        write_padded_cell(p->out, c, text);
    else if (p->style == STYLE_HTML)
        write_html_cell(p->out, c, kind == LINE_OF_HEADINGS ? "th" : "td", text);
    else
        styles[p->style].write_cell(p->out, text);
}

/* `first_cell` is the index of the line's first, if it is a line of cells. */
static void write_line(const page *p, const table *t, const column_layout *layout, line_kind kind,
                       size_t first_cell) {
    const style_rules *style = &styles[p->style];
    fputs(style->row.open, p->out);
    for (size_t i = 0; i < t->headings.count; i++) {
        const column_layout *c = &layout[i];
        if (!c->shown) continue;
        const char *text = c->heading;
        if (kind == LINE_OF_MARKDOWN_RULES) text = c->holds_numbers ? "--:" : "---";
        if (kind == LINE_OF_CELLS) text = t->cells.items[first_cell + i];
        write_cell(p, c, kind, text);
        if (!c->last_shown) fputs(style->between_cells, p->out);
    }
    fputs(style->row.close, p->out);
}

static void write_table(const page *p, const table *t) {
    column_layout *layout = lay_out(p, t);
    fputs(styles[p->style].table.open, p->out);
    write_line(p, t, layout, LINE_OF_HEADINGS, 0);
    if (p->style == STYLE_MARKDOWN) write_line(p, t, layout, LINE_OF_MARKDOWN_RULES, 0);
    for (size_t i = 0; i < t->cells.count; i += t->headings.count) write_line(p, t, layout, LINE_OF_CELLS, i);
    fputs(styles[p->style].table.close, p->out);
    free(layout);
}

void page_table(const page *p, table *t) {
    if (t->cells.count || p->style == STYLE_CSV) write_table(p, t);
    table_free(t);
}

void table_free(table *t) {
    text_list_free(&t->headings);
    text_list_free(&t->cells);
}
