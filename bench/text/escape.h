/* Writes users' text so that it stays text in each place it goes. */
#ifndef BENCH_TEXT_ESCAPE_H
#define BENCH_TEXT_ESCAPE_H

#include <stdio.h>

void escape_html(FILE *out, const char *text);
void escape_markdown(FILE *out, const char *text);
/* One field. An apostrophe goes before text that a spreadsheet would take for a formula. */
void escape_csv(FILE *out, const char *text);
/* The text of a field that escape_csv wrote. */
const char *unescape_csv(const char *field);
/* A string constant, quotes included, for a terminal that is not "enhanced". */
void escape_gnuplot(FILE *out, const char *text);
/* A JSON string, quotes included, that is also safe inside a C comment. */
void escape_json(FILE *out, const char *text);
/* The body of a data URL, for an attribute in double quotes, srcset included. */
void escape_url(FILE *out, const char *text);
/* One word of a shell command. */
void escape_shell(FILE *out, const char *text);

#endif
