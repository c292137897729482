#include "bench/report/document.h"

#include "bench/report/svg.h"
#include "bench/text/escape.h"
#include "bench/text/file.h"

#include <ctype.h>

/* The width up to which a screen gets the pictures with one panel across. report.css has it too. */
#define PHONE_WIDTH "640px"

static bool is_html(const page *p) { return p->style == STYLE_HTML; }

static void write_between(const page *p, const char *before, const char *text, const char *after) {
    fputs(before, p->out);
    if (is_html(p))
        escape_html(p->out, text);
    else
        escape_markdown(p->out, text);
    fputs(after, p->out);
}

void document_begin(const page *p, const char *title) {
    if (!is_html(p)) {
        write_between(p, "# ", title, "\n\n");
        return;
    }
    fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n",
          p->out);
    write_between(p, "<title>", title, "</title>\n");
    fprintf(p->out, "<style>\n%s</style>\n", file_builtin("scripts/report.css"));
    write_between(p, "<h1>", title, "</h1>\n");
}

void document_end(const page *p) {
    if (is_html(p)) fputs("</html>\n", p->out);
}

/* As Markdown viewers make it from a heading. */
static shown anchor_of(const char *heading) {
    shown anchor = show("%s", heading);
    for (char *c = anchor.text; *c; c++) *c = (char)(*c == ' ' ? '-' : tolower((unsigned char)*c));
    return anchor;
}

void document_section(const page *p, const char *heading) {
    if (is_html(p))
        fprintf(p->out, "<h2 id=\"%s\">%s</h2>\n", anchor_of(heading).text, heading);
    else
        page_heading(p, "%s", heading);
}

void document_contents(const page *p, const char *const *headings, size_t count) {
    fputs(is_html(p) ? "<nav><b>Contents</b>\n" : "Contents:\n\n", p->out);
    for (size_t i = 0; i < count; i++) {
        if (is_html(p))
            fprintf(p->out, "<a href=\"#%s\">%s</a>\n", anchor_of(headings[i]).text, headings[i]);
        else
            fprintf(p->out, "- [%s](#%s)\n", headings[i], anchor_of(headings[i]).text);
    }
    fputs(is_html(p) ? "</nav>\n" : "\n", p->out);
}

void document_subsection(const page *p, const char *heading) {
    if (is_html(p))
        write_between(p, "<h3>", heading, "</h3>\n");
    else
        write_between(p, "### ", heading, "\n\n");
}

void document_fold(const page *p, const char *summary) {
    if (is_html(p))
        write_between(p, "<details><summary>", summary, "</summary>\n");
    else
        document_subsection(p, summary);
}

void document_end_fold(const page *p) {
    if (is_html(p)) fputs("</details>\n", p->out);
}

void document_style(const page *p, const char *name) {
    if (is_html(p)) fprintf(p->out, "<div class=\"%s\">\n", name);
}

void document_end_style(const page *p) {
    if (is_html(p)) fputs("</div>\n", p->out);
}

void document_warning(const page *p, const char *text) {
    if (is_html(p))
        write_between(p, "<p class=\"warning\">", text, "</p>\n");
    else
        write_between(p, "**", text, "**\n\n");
}

void document_term(const page *p, const char *term, const char *meaning) {
    if (is_html(p)) {
        write_between(p, "<p class=\"term\"><b>", term, ":</b> ");
        write_between(p, "", meaning, "</p>\n");
    } else {
        write_between(p, "**", term, ":** ");
        write_between(p, "", meaning, "\n\n");
    }
}

static void write_html_figure(const page *p, const picture *drawn) {
    fprintf(p->out, "<figure id=\"chart-%s\"><picture>\n", drawn->chart->name);
    fputs("<source media=\"screen and (max-width: " PHONE_WIDTH ")\" srcset=\"", p->out);
    svg_write_url(p->out, drawn->narrow_svg);
    write_between(p, "\">\n<img alt=\"", drawn->title, "\" src=\"");
    svg_write_url(p->out, drawn->wide_svg);
    write_between(p, "\">\n</picture><figcaption>", drawn->reading, "</figcaption></figure>\n");
}

static void write_markdown_figure(const page *p, const picture *drawn) {
    write_between(p, "![", drawn->title, "]");
    fprintf(p->out, "(%s.svg)\n\n", drawn->chart->name);
    page_paragraph(p, "%s", drawn->reading);
}

void document_figures(const page *p, const picture_list *drawn, chart_topic topic) {
    for (size_t i = 0; i < drawn->count; i++) {
        if (drawn->at[i].topic != topic) continue;
        if (is_html(p))
            write_html_figure(p, &drawn->at[i]);
        else
            write_markdown_figure(p, &drawn->at[i]);
    }
}
