#include "bench/results/header.h"

#include <csv.h>
#include <ctype.h>
#include <string.h>

/* Data rows hold none of the names, and a title may mention a few. */
enum { FEWEST_NAMES = 6 };

/* Equal but for case, spaces, hyphens and underscores. */
static bool same_name(const char *name, const char *text) {
    for (;; name++, text++) {
        name += strspn(name, "_");
        text += strspn(text, "_- \t");
        if (*name != tolower((unsigned char)*text)) return false;
        if (!*name) return true;
    }
}

static void take_name(void *field, size_t length, void *data) {
    header *h = data;
    const column *c = columns;
    while (c->name && !(length && same_name(c->name, field))) c++;
    if (h->count < MAX_FIELDS) h->at[h->count++] = c->name ? c : NULL;
}

void header_split(const char *line, size_t length, char separator, void (*take)(void *, size_t, void *),
                  void *data) {
    struct csv_parser parser;
    csv_init(&parser, CSV_APPEND_NULL);
    csv_set_delim(&parser, (unsigned char)separator);
    csv_parse(&parser, line, length, take, NULL, data);
    csv_fini(&parser, take, NULL, data);
    csv_free(&parser);
}

static size_t split_names(const char *line, size_t length, header *h) {
    header_split(line, length, h->separator, take_name, h);
    size_t ours = 0;
    for (size_t i = 0; i < h->count; i++) ours += h->at[i] != NULL;
    return ours;
}

static bool mentions(const char *line, size_t length, const char *word) {
    const size_t size = strlen(word);
    for (size_t i = 0; i + size <= length; i++)
        if ((line[i] | 0x20) == *word && !strncasecmp(line + i, word, size)) return true;
    return false;
}

bool header_find(const char *line, size_t length, header *h) {
    if (!mentions(line, length, "kernel") && !mentions(line, length, "precision")) return false;
    for (const char *separator = ",;\t|"; *separator; separator++) {
        header tried = {.separator = *separator};
        if (split_names(line, length, &tried) < FEWEST_NAMES) continue;
        *h = tried;
        return true;
    }
    return false;
}

bool header_check(const header *h, error *err) {
    for (const column *c = columns; c->name; c++) {
        size_t found = 0;
        for (size_t i = 0; i < h->count; i++) found += h->at[i] == c;
        if (found > 1)
            return fail(err, STATUS_USAGE, "the header has the column '%s' twice; remove one", c->name);
        if (!found && (c->role == COLUMN_REQUIRED || c->role == COLUMN_FILLED))
            return fail(err, STATUS_USAGE,
                        "the header has no column '%s'; use a file that pibench wrote, with all its columns",
                        c->name);
    }
    return true;
}
