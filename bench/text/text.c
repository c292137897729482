#include "bench/text/text.h"

#include "core/portable.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

char *text_vformat(const char *format, va_list arguments) {
    char *text;
    return must(vasprintf(&text, format, arguments) < 0 ? NULL : text);
}

char *text_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    return text;
}

void text_append(char **text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *tail = text_vformat(format, arguments), *joined = text_format("%s%s", *text ? *text : "", tail);
    va_end(arguments);
    free(tail);
    free(*text);
    *text = joined;
}

char *text_list_add(text_list *list, char *item) {
    list->items = grow(list->items, list->count, sizeof *list->items);
    return list->items[list->count++] = item;
}

void text_list_free(text_list *list) {
    for (size_t i = 0; i < list->count; i++) free(list->items[i]);
    free(list->items);
    *list = (text_list){0};
}

text_list text_split(const char *text, char separator) {
    text_list parts = {0};
    for (const char *end;; text = end + 1) {
        text += strspn(text, " ");
        end = strchrnul(text, separator);
        size_t length = (size_t)(end - text);
        while (length && text[length - 1] == ' ') length--;
        text_list_add(&parts, must(strndup(text, length)));
        if (!*end) return parts;
    }
}

/* The bytes of the character at `text`, or 0 if there is none that XML allows. */
static size_t decode(const char *text, wchar_t *c) {
    const size_t length = mbrtowc(c, text, strnlen(text, 4), &(mbstate_t){0});
    return length <= 4 && *c <= 0x10ffff && *c != 0xfffe && *c != 0xffff ? length : 0;
}

bool text_is_utf8(const char *text) {
    wchar_t c;
    for (size_t length; *text; text += length)
        if (!(length = decode(text, &c))) return false;
    return true;
}

void text_make_plain(char *text) {
    char *out = text;
    wchar_t c;
    while (*text) {
        const size_t length = decode(text, &c);
        if (length && !iswcntrl((wint_t)c))
            out = (char *)memmove(out, text, length) + length;
        else
            *out++ = length ? ' ' : '?';
        text += length ? length : 1;
    }
    *out = 0;
}

size_t text_width(const char *text) {
    size_t width = 0;
    wchar_t c;
    for (size_t length; *text; text += length ? length : 1) {
        length = decode(text, &c);
        width += length ? (size_t)abs(wcwidth(c)) : 1;
    }
    return width;
}

static const char *next_character(const char *text) {
    wchar_t c;
    return text + max_u64(decode(text, &c), 1);
}

char *text_shorten(const char *text, size_t width) {
    const size_t whole = text_width(text);
    if (whole <= width) return must(strdup(text));
    const char *cut = text;
    while (whole - text_width(cut) < width / 2) cut = next_character(cut);
    const char *rest = cut;
    while (text_width(rest) >= width / 2) rest = next_character(rest);
    return text_format("%.*s\u2026%s", (int)(cut - text), text, rest);
}

int text_find(const char *const *names, const char *name) {
    for (int i = 0; names[i]; i++)
        if (!strcasecmp(names[i], name)) return i;
    return -1;
}

enum { LONGEST_NAME = 32 };

static size_t edit_distance(const char *a, const char *b) {
    const size_t length = strnlen(b, LONGEST_NAME);
    size_t cost[LONGEST_NAME + 1];
    for (size_t k = 0; k <= length; k++) cost[k] = k;
    for (; *a; a++) {
        size_t diagonal = cost[0]++;
        for (size_t k = 1; k <= length; k++) {
            const size_t replace =
                diagonal + (tolower((unsigned char)*a) != tolower((unsigned char)b[k - 1]));
            diagonal = cost[k];
            cost[k] = min_u64(replace, min_u64(cost[k], cost[k - 1]) + 1);
        }
    }
    return cost[length];
}

char *text_suggest(const char *const *names, const char *name) {
    const char *nearest = NULL;
    size_t least = 3;
    for (int i = 0; names[i]; i++) {
        const bool starts = strlen(name) >= 3 && !strncasecmp(names[i], name, strlen(name));
        const size_t distance = starts ? 1 : edit_distance(name, names[i]);
        if (distance < least) least = distance, nearest = names[i];
    }
    if (nearest) return text_format("did you mean '%s'?", nearest);
    char *choices = text_format("choose from");
    for (int i = 0; names[i]; i++) text_append(&choices, "%s %s", i ? "," : "", names[i]);
    return choices;
}

int text_choose(const char *const *names, const char *name, error *err) {
    const int index = text_find(names, name);
    if (index >= 0) return index;
    char *advice = text_suggest(names, name);
    error_set(err, STATUS_USAGE, "'%.60s' is unknown; %s", name, advice);
    free(advice);
    return -1;
}

bool text_has_word(const char *words, const char *word) {
    const size_t length = strlen(word);
    for (const char *at = words; (at = strstr(at, word)); at += length)
        if ((at == words || at[-1] == ' ') && (!at[length] || at[length] == ' ')) return true;
    return false;
}
