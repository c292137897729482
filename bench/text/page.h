/* Headings, paragraphs and tables, written once for a terminal, Markdown, HTML or CSV. */
#ifndef BENCH_TEXT_PAGE_H
#define BENCH_TEXT_PAGE_H

#include "bench/text/text.h"

typedef enum { STYLE_TERMINAL, STYLE_MARKDOWN, STYLE_CSV, STYLE_HTML } page_style;

typedef struct {
    FILE *out;
    page_style style;
} page;

/* CSV has tables alone. */
__attribute__((format(printf, 2, 3))) void page_heading(const page *p, const char *format, ...);
__attribute__((format(printf, 2, 3))) void page_paragraph(const page *p, const char *format, ...);

/* A list of the lines of `text`. */
void page_list(const page *p, const char *text);

/* Breaks text into lines for a terminal. The first is already indented. */
void page_wrap(FILE *out, const char *text, int indent);

typedef struct {
    text_list headings, cells;
} table;

/* `headings` has '|' between columns, and '>' before each that holds numbers. */
table table_new(const char *headings);
/* Cells fill the table row by row. */
void table_add(table *t, const char *text);
__attribute__((format(printf, 2, 3))) void table_addf(table *t, const char *format, ...);
/* Writes the table and frees it. Except in CSV, empty columns and empty tables are left out. */
void page_table(const page *p, table *t);
void table_free(table *t);

#endif
