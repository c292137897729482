#include "bench/text/escape.h"

#include "bench/text/text.h"

#include <csv.h>
#include <ctype.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

void escape_html(FILE *out, const char *text) {
    for (; *text; text++) fprintf(out, strchr("&<>\"'", *text) ? "&#%d;" : "%c", *text);
}

void escape_markdown(FILE *out, const char *text) {
    for (; *text; text++) fprintf(out, strchr("\\`*_[]<>|&~$#@!", *text) ? "\\%c" : "%c", *text);
}

static bool is_formula(const char *text) {
    text += strspn(text, "' ");
    return *text && strchr("=+-@", *text);
}

void escape_csv(FILE *out, const char *text) {
    char *field = text_format("%s%s", is_formula(text) ? "'" : "", text);
    const size_t length = strlen(field);
    if (strpbrk(field, ",;\"") || (length && (*field == ' ' || field[length - 1] == ' ')))
        csv_fwrite(out, field, length);
    else
        fputs(field, out);
    free(field);
}

const char *unescape_csv(const char *field) { return field + (*field == '\'' && is_formula(field)); }

/* Octal escapes are the one form in which backquotes run no command in gnuplot 5 and 6 alike. Its SVG
 * terminal passes "]]>" and "&#x" through into malformed XML, so an invisible joiner splits them. */
void escape_gnuplot(FILE *out, const char *text) {
    fputc('"', out);
    for (bool plain = true; *text; text++) {
        const unsigned char c = (unsigned char)*text;
        /* gnuplot takes a digit after an escape for a part of it. */
        plain = c < 128 && (isdigit(c) ? plain : isalpha(c) || strchr(" .,:()/-", c));
        fprintf(out, plain ? "%c" : "\\%03o", c);
        if (!strncmp(text, "]>", 2) || !strncmp(text, "&#", 2)) fputs("\\342\\201\\240", out);
    }
    fputc('"', out);
}

void escape_json(FILE *out, const char *text) {
    fputc('"', out);
    for (; *text; text++) fprintf(out, strchr("\"\\*", *text) ? "\\u%04x" : "%c", *text);
    fputc('"', out);
}

void escape_url(FILE *out, const char *text) {
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if (*c > ' ' && *c < 127 && !strchr("\"%#&<>", *c))
            fputc(*c, out);
        else
            fprintf(out, "%%%02X", *c);
    }
}

void escape_shell(FILE *out, const char *text) {
    bool plain = *text;
    for (const char *c = text; *c; c++) plain &= isalnum((unsigned char)*c) || strchr("-_./:,+=", *c);
    if (!plain) fputc('\'', out);
    for (; *text; text++) fprintf(out, *text == '\'' ? "'\\''" : "%c", *text);
    if (!plain) fputc('\'', out);
}
