/* Strings: making, checking and matching them. Text is UTF-8; main selects that for the C library. */
#ifndef BENCH_TEXT_TEXT_H
#define BENCH_TEXT_TEXT_H

#include "core/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Owns its items. Start it zeroed. */
typedef struct {
    char **items;
    size_t count;
} text_list;

/* The caller frees the result. */
__attribute__((format(printf, 1, 2))) char *text_format(const char *format, ...);
__attribute__((format(printf, 1, 0))) char *text_vformat(const char *format, va_list arguments);
/* Extends a string from text_format, or NULL. */
__attribute__((format(printf, 2, 3))) void text_append(char **text, const char *format, ...);

/* Takes `item` over, and returns it. */
char *text_list_add(text_list *list, char *item);
void text_list_free(text_list *list);
bool text_list_has(const text_list *list, const char *text);
/* The parts between separators, without the spaces round them. Empty parts are kept. */
text_list text_split(const char *text, char separator);
/* The lines as they are, without their line breaks. */
text_list text_split_lines(const char *text);

/* As strcmp, but quick for the texts that neighbouring rows share. */
static inline int text_order(const char *a, const char *b) { return a == b ? 0 : strcmp(a, b); }
static inline bool text_equal(const char *a, const char *b) { return text_order(a, b) == 0; }
static inline bool text_starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* The length of the first line, with its LF, CRLF or CR if it has one. */
size_t text_line_length(const char *text);
/* Whether the first `length` bytes are all spaces and line breaks. */
bool text_is_blank(const char *text, size_t length);

bool text_is_utf8(const char *text);
/* Replaces control characters with a space, and bytes that are not UTF-8 with '?'. */
void text_make_plain(char *text);
/* Turns the no-break spaces and hyphens that word processors and web pages put in, and their kind, into
 * ordinary ones. Drops invisible characters, and spaces at the ends. */
void text_undo_typography(char *text);
/* In a terminal's columns. */
size_t text_width(const char *text);
/* Leaves out the middle of a text wider than this. The caller frees the result. */
char *text_shorten(const char *text, size_t width);

/* The index of `name`, in any case, in a list that ends with NULL; or -1. */
int text_find(const char *const *names, const char *name);
/* The same, but a name that is not there is an error that suggests one. */
int text_choose(const char *const *names, const char *name, error *err);
/* "did you mean 'x'?" if a name is near, else the choices. The caller frees the result. */
char *text_suggest(const char *const *names, const char *name);
/* Whether a list with spaces between its words has `word`. */
bool text_has_word(const char *words, const char *word);

#endif
