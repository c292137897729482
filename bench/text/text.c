#include "bench/text/text.h"

#include "core/portable.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_NAME = 32,   /* of which a misspelling is looked for */
    MOST_TYPOS = 2,      /* in a name that is still suggested */
    SHORTEST_PREFIX = 3, /* that is taken for the start of a name */
};

char *text_vformat(const char *format, va_list arguments) {
    char *text;
    const int length = vasprintf(&text, format, arguments);
    return must(length < 0 ? NULL : text);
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
    char *tail = text_vformat(format, arguments);
    va_end(arguments);
    char *joined = text_format("%s%s", *text ? *text : "", tail);
    free(tail);
    free(*text);
    *text = joined;
}

char *text_list_add(text_list *list, char *item) {
    list->items = grow(list->items, list->count, sizeof *list->items);
    list->items[list->count] = item;
    list->count++;
    return item;
}

void text_list_free(text_list *list) {
    for (size_t i = 0; i < list->count; i++) free(list->items[i]);
    free(list->items);
    *list = (text_list){0};
}

bool text_list_has(const text_list *list, const char *text) {
    for (size_t i = 0; i < list->count; i++)
        if (text_equal(list->items[i], text)) return true;
    return false;
}

text_list text_split(const char *text, char separator) {
    text_list parts = {0};
    while (true) {
        const char *start = text + strspn(text, " ");
        const char *end = strchrnul(start, separator);
        size_t length = (size_t)(end - start);
        while (length && start[length - 1] == ' ') length--;
        text_list_add(&parts, must(strndup(start, length)));
        if (!*end) return parts;
        text = end + 1;
    }
}

size_t text_line_length(const char *text) {
    size_t length = strcspn(text, "\r\n");
    if (text[length] == '\r') length++;
    if (text[length] == '\n') length++;
    return length;
}

bool text_is_blank(const char *text, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (text[i] != ' ' && text[i] != '\r' && text[i] != '\n') return false;
    return true;
}

int text_find(const char *const *names, const char *name) {
    for (int i = 0; names[i]; i++)
        if (!strcasecmp(names[i], name)) return i;
    return -1;
}

/* Levenshtein's distance, ignoring case. cost[k] is that from what has been seen of `typed` to the first k
 * letters of `name`. */
static size_t edit_distance(const char *typed, const char *name) {
    const size_t length = strnlen(name, LONGEST_NAME);
    size_t cost[LONGEST_NAME + 1];
    for (size_t k = 0; k <= length; k++) cost[k] = k;
    for (const char *letter = typed; *letter; letter++) {
        size_t before_both = cost[0];
        cost[0]++;
        for (size_t k = 1; k <= length; k++) {
            const bool same = tolower((unsigned char)*letter) == tolower((unsigned char)name[k - 1]);
            const size_t by_replacing = same ? before_both : before_both + 1;
            const size_t by_adding_or_dropping = min_u64(cost[k], cost[k - 1]) + 1;
            before_both = cost[k];
            cost[k] = min_u64(by_replacing, by_adding_or_dropping);
        }
    }
    return cost[length];
}

/* A name that was cut short counts as one typo. */
static size_t count_typos(const char *typed, const char *name) {
    const size_t length = strlen(typed);
    if (length >= SHORTEST_PREFIX && !strncasecmp(name, typed, length)) return 1;
    return edit_distance(typed, name);
}

char *text_suggest(const char *const *names, const char *name) {
    const char *nearest = NULL;
    size_t fewest = MOST_TYPOS + 1;
    for (int i = 0; names[i]; i++) {
        const size_t typos = count_typos(name, names[i]);
        if (typos >= fewest) continue;
        fewest = typos;
        nearest = names[i];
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
    for (const char *at = strstr(words, word); at; at = strstr(at + length, word)) {
        const bool starts_word = at == words || at[-1] == ' ';
        const bool ends_word = !at[length] || at[length] == ' ';
        if (starts_word && ends_word) return true;
    }
    return false;
}

text_list text_split_lines(const char *text) {
    text_list lines = {0};
    for (; *text; text += text_line_length(text))
        text_list_add(&lines, must(strndup(text, strcspn(text, "\r\n"))));
    return lines;
}
