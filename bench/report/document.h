/* What a report's page needs beyond paragraphs and tables, as HTML or as Markdown. */
#ifndef BENCH_REPORT_DOCUMENT_H
#define BENCH_REPORT_DOCUMENT_H

#include "bench/report/pictures.h"
#include "bench/text/page.h"

void document_begin(const page *p, const char *title);
void document_end(const page *p);

/* Headings that the contents can link to have only letters and spaces. */
void document_section(const page *p, const char *heading);
void document_contents(const page *p, const char *const *headings, size_t count);
void document_subsection(const page *p, const char *heading);

/* In HTML, what lies between these two is hidden until the reader asks for it. */
void document_fold(const page *p, const char *summary);
void document_end_fold(const page *p);

/* In HTML, what lies between these two has the class that report.css knows by this name. */
void document_style(const page *p, const char *name);
void document_end_style(const page *p);

/* A paragraph that must not be missed. */
void document_warning(const page *p, const char *text);
/* One entry of a glossary. */
void document_term(const page *p, const char *term, const char *meaning);

/* The pictures of a topic, each with its reading. HTML holds them, and Markdown links to them. */
void document_figures(const page *p, const picture_list *drawn, chart_topic topic);

#endif
