#include "bench/results/header.h"

#include <csv.h>
#include <ctype.h>
#include <string.h>

#define SEPARATORS ",;\t|"
/* Data rows hold none of the names, and a title may mention a few. */
enum { FEWEST_NAMES = 6 };

/* Equal but for case, spaces, hyphens and underscores. */
static bool same_name(const char *name, const char *text) {
    while (true) {
        name += strspn(name, "_");
        text += strspn(text, "_- \t");
        if (*name != tolower((unsigned char)*text)) return false;
        if (!*name) return true;
        name++;
        text++;
    }
}

static const column *find_column(const char *text) {
    for (const column *c = columns; c->name; c++)
        if (same_name(c->name, text)) return c;
    return NULL;
}

static void take_name(void *text, size_t length, void *context) {
    header *h = context;
    if (h->count == MAX_FIELDS) return;
    h->at[h->count] = length ? find_column(text) : NULL;
    h->count++;
}

void header_split(const char *line, size_t length, char separator, cell_taker take, void *context) {
    struct csv_parser parser;
    csv_init(&parser, CSV_APPEND_NULL);
    csv_set_delim(&parser, (unsigned char)separator);
    csv_parse(&parser, line, length, take, NULL, context);
    csv_fini(&parser, take, NULL, context);
    csv_free(&parser);
}

/* How many of the header's cells are this column. NULL counts those that are not ours. */
static size_t times_named(const header *h, const column *c) {
    size_t times = 0;
    for (size_t i = 0; i < h->count; i++)
        if (h->at[i] == c) times++;
    return times;
}

static bool has_at_letter(const char *line, size_t length, int first_letter, const char *word) {
    const size_t word_length = strlen(word);
    const char *end = line + length;
    const char *at = memchr(line, first_letter, length);
    while (at && (size_t)(end - at) >= word_length) {
        if (!strncasecmp(at, word, word_length)) return true;
        at = memchr(at + 1, first_letter, (size_t)(end - at) - 1);
    }
    return false;
}

/* Whether the line has the lower-case word, in any case. */
static bool mentions(const char *line, size_t length, const char *word) {
    return has_at_letter(line, length, *word, word) || has_at_letter(line, length, toupper(*word), word);
}

bool header_find(const char *line, size_t length, header *found) {
    /* Every line is asked, since files may be joined. This spares the rows from being split four ways. */
    if (!mentions(line, length, "kernel") && !mentions(line, length, "precision")) return false;
    for (const char *separator = SEPARATORS; *separator; separator++) {
        header tried = {.separator = *separator};
        header_split(line, length, tried.separator, take_name, &tried);
        const size_t ours = tried.count - times_named(&tried, NULL);
        if (ours < FEWEST_NAMES) continue;
        *found = tried;
        return true;
    }
    return false;
}

bool header_check(const header *h, error *err) {
    for (const column *c = columns; c->name; c++) {
        const size_t times = times_named(h, c);
        const bool required = c->role == COLUMN_REQUIRED || c->role == COLUMN_FILLED;
        if (times > 1)
            return fail(err, STATUS_USAGE, "the header has the column '%s' twice; remove one", c->name);
        if (times == 0 && required)
            return fail(err, STATUS_USAGE,
                        "the header has no column '%s'; use a file that pibench wrote, with all its columns",
                        c->name);
    }
    return true;
}
