#include "bench/text/page.h"

#include "bench/text/escape.h"
#include "core/portable.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_WIDTH = 100 };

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

static const struct {
    void (*prose)(FILE *out, const char *text), (*cell)(FILE *out, const char *text);
    const char *heading[2], *paragraph[2], *table[2], *row[2], *between;
} styles[] = {
    [STYLE_TERMINAL] =
        {write_wrapped, write_plain, {"", "\n\n"}, {"", "\n\n"}, {"", "\n"}, {"  ", "\n"}, "  "},
    [STYLE_MARKDOWN] =
        {escape_markdown, escape_markdown, {"## ", "\n\n"}, {"", "\n\n"}, {"", "\n"}, {"| ", " |\n"}, " | "},
    [STYLE_CSV] = {NULL, escape_csv, {"", ""}, {"", ""}, {"", ""}, {"", "\n"}, ","},
    [STYLE_HTML] = {escape_html,
                    escape_html,
                    {"<h2>", "</h2>\n"},
                    {"<p>", "</p>\n"},
                    {"<div class=\"wide\"><table>\n", "</table></div>\n"},
                    {"<tr>", "</tr>\n"},
                    ""},
};

__attribute__((format(printf, 3, 0))) static void write_prose(const page *p, const char *const *around,
                                                              const char *format, va_list arguments) {
    if (!styles[p->style].prose) return;
    char *text = text_vformat(format, arguments);
    fputs(around[0], p->out);
    styles[p->style].prose(p->out, text);
    fputs(around[1], p->out);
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
    const bool html = p->style == STYLE_HTML;
    text_list items = text_split(text, '\n');
    fputs(html ? "<ul>\n" : "", p->out);
    for (size_t i = 0; i < items.count; i++) {
        fputs(html ? "<li>" : "- ", p->out);
        styles[p->style].cell(p->out, items.items[i]);
        fputs(html ? "</li>\n" : "\n", p->out);
    }
    fputs(html ? "</ul>\n" : "\n", p->out);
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

static void write_cell(const page *p, const char *text, bool heading, bool number, size_t width, bool last) {
    const int padding = p->style == STYLE_TERMINAL ? (int)(width - text_width(text)) : 0;
    const char *tag = heading ? "th" : "td";
    if (p->style == STYLE_HTML) fprintf(p->out, "<%s%s>", tag, number ? " class=\"n\"" : "");
    if (number) fprintf(p->out, "%*s", padding, "");
    styles[p->style].cell(p->out, text);
    if (!number && !last) fprintf(p->out, "%*s", padding, "");
    if (p->style == STYLE_HTML) fprintf(p->out, "</%s>", tag);
}

/* A column of width 0 is left out. `cells` is NULL for Markdown's rule under the headings. */
static void write_row(const page *p, const table *t, char *const *cells, const size_t *widths) {
    size_t last = t->headings.count - 1;
    while (last && !widths[last]) last--;
    fputs(styles[p->style].row[0], p->out);
    for (size_t i = 0; i <= last; i++) {
        if (!widths[i]) continue;
        const bool heading = cells == t->headings.items, number = t->headings.items[i][0] == '>';
        const char *text = cells ? cells[i] + (heading && number) : number ? "--:" : "---";
        write_cell(p, text, heading, number, widths[i], i == last);
        if (i < last) fputs(styles[p->style].between, p->out);
    }
    fputs(styles[p->style].row[1], p->out);
}

void page_table_so_far(const page *p, table *t) {
    const size_t columns = t->headings.count;
    size_t *widths = allocate(columns, sizeof *widths);
    for (size_t i = 0; i < t->cells.count && p->style != STYLE_CSV; i++)
        widths[i % columns] = max_u64(widths[i % columns], text_width(t->cells.items[i]));
    for (size_t i = 0; i < columns; i++) {
        const char *heading = t->headings.items[i];
        if (widths[i]) widths[i] = max_u64(widths[i], text_width(heading + (*heading == '>')));
        if (p->style == STYLE_CSV) widths[i] = 1;
    }
    if (t->cells.count || p->style == STYLE_CSV) {
        fputs(styles[p->style].table[0], p->out);
        if (!t->begun) write_row(p, t, t->headings.items, widths);
        if (p->style == STYLE_MARKDOWN) write_row(p, t, NULL, widths);
        for (size_t i = 0; i < t->cells.count; i += columns) write_row(p, t, t->cells.items + i, widths);
        fputs(styles[p->style].table[1], p->out);
    }
    free(widths);
    text_list_free(&t->cells);
    t->begun = true;
}

void page_table(const page *p, table *t) {
    page_table_so_far(p, t);
    table_free(t);
}

void table_free(table *t) {
    text_list_free(&t->headings);
    text_list_free(&t->cells);
}
