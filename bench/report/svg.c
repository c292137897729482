#include "bench/report/svg.h"

#include "bench/text/escape.h"
#include "bench/text/text.h"

#include <stdlib.h>

#define SPACES " \t\n"

/* gnuplot repeats these on every group and line, though they are SVG's defaults or serve only its scripts. */
static const char *const needless[] = {" stroke-linecap=\"butt\"", " stroke-linejoin=\"miter\"",
                                       " stroke-width=\"1.00\"", " class=\"gridline\"", NULL};

/* The length of the group with nothing in it that `at` starts with, or 0. */
static size_t empty_group_length(const char *at) {
    if (!text_starts_with(at, "<g ")) return 0;
    const char *end = at + strcspn(at, ">");
    if (!*end) return 0;
    end += 1 + strspn(end + 1, SPACES);
    return text_starts_with(end, "</g>") ? (size_t)(end - at) + strlen("</g>") : 0;
}

/* How many bytes at `at` can be left out. `previous` is the last byte that was kept. */
static size_t needless_length(const char *at, char previous) {
    for (const char *const *text = needless; *text; text++)
        if (text_starts_with(at, *text)) return strlen(*text);
    const size_t spaces = strspn(at, SPACES);
    if (!spaces) return empty_group_length(at);
    const bool between_tags = previous == '>' && at[spaces] == '<';
    return between_tags ? spaces : spaces - 1;
}

void svg_write_url(FILE *out, const char *svg) {
    char *lean = allocate(strlen(svg) + 1, 1);
    size_t length = 0;
    char previous = '>';
    for (const char *at = svg; *at;) {
        const size_t skipped = needless_length(at, previous);
        if (skipped) {
            at += skipped;
            continue;
        }
        previous = *at;
        lean[length] = *at;
        length++;
        at++;
    }
    fputs("data:image/svg+xml,", out);
    escape_url(out, lean);
    free(lean);
}
