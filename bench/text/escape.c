#include "bench/text/escape.h"

#include "bench/text/text.h"

#include <csv.h>
#include <ctype.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define WORD_JOINER_IN_OCTAL "\\342\\201\\240"

void escape_html(FILE *out, const char *text) {
    for (const char *c = text; *c; c++) {
        if (strchr("&<>\"'", *c))
            fprintf(out, "&#%d;", *c);
        else
            fputc(*c, out);
    }
}

void escape_markdown(FILE *out, const char *text) {
    for (const char *c = text; *c; c++) {
        if (strchr("\\`*_[]<>|&~$#@!", *c)) fputc('\\', out);
        fputc(*c, out);
    }
}

/* Apostrophes are skipped too, so that text which starts with one of its own comes back with it. */
static bool is_formula(const char *text) {
    const char first = text[strspn(text, "' ")];
    return first && strchr("=+-@", first);
}

/* Some spreadsheets split at semicolons as well, and readers drop the spaces round a bare field. */
static bool needs_quotes(const char *field) {
    if (!*field) return false;
    return strpbrk(field, ",;\"") || field[0] == ' ' || field[strlen(field) - 1] == ' ';
}

void escape_csv(FILE *out, const char *text) {
    char *field = text_format("%s%s", is_formula(text) ? "'" : "", text);
    if (needs_quotes(field))
        csv_fwrite(out, field, strlen(field));
    else
        fputs(field, out);
    free(field);
}

const char *unescape_csv(const char *field) {
    if (*field == '\'' && is_formula(field)) return field + 1;
    return field;
}

static bool gnuplot_needs_escape(unsigned char c, bool after_escape) {
    if (!isascii(c)) return true;
    if (isdigit(c)) return after_escape; /* which would take the digit for a part of itself */
    return !isalpha(c) && !strchr(" .,:()/-", c);
}

/* Octal escapes are the one form in which backquotes run no command in gnuplot 5 and 6 alike. Its SVG
 * terminal passes "]]>" and "&#x" through into malformed XML, so an invisible joiner splits them. */
void escape_gnuplot(FILE *out, const char *text) {
    bool escaped = false;
    fputc('"', out);
    for (const char *c = text; *c; c++) {
        const unsigned char byte = (unsigned char)*c;
        escaped = gnuplot_needs_escape(byte, escaped);
        if (escaped)
            fprintf(out, "\\%03o", byte);
        else
            fputc(byte, out);
        if (text_starts_with(c, "]>") || text_starts_with(c, "&#")) fputs(WORD_JOINER_IN_OCTAL, out);
    }
    fputc('"', out);
}

void escape_json(FILE *out, const char *text) {
    fputc('"', out);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if (*c < ' ' || strchr("\"\\*", *c))
            fprintf(out, "\\u%04x", *c);
        else
            fputc(*c, out);
    }
    fputc('"', out);
}

void escape_url(FILE *out, const char *text) {
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        const bool visible_ascii = *c > ' ' && *c <= '~';
        if (visible_ascii && !strchr("\"%#&<>", *c))
            fputc(*c, out);
        else
            fprintf(out, "%%%02X", *c);
    }
}

static bool shell_needs_quotes(const char *text) {
    for (const char *c = text; *c; c++)
        if (!isalnum((unsigned char)*c) && !strchr("-_./:,+=", *c)) return true;
    return !*text;
}

void escape_shell(FILE *out, const char *text) {
    if (!shell_needs_quotes(text)) {
        fputs(text, out);
        return;
    }
    fputc('\'', out);
    for (const char *c = text; *c; c++) {
        if (*c == '\'')
            fputs("'\\''", out);
        else
            fputc(*c, out);
    }
    fputc('\'', out);
}
