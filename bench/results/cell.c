#include "bench/results/cell.h"

#include "bench/text/text.h"

#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define RESTORE "; use the original file, or format the column as plain numbers before saving"
enum { LONGEST_NUMBER = 63 };

bool cell_is_empty(const char *text) { return !*text || !strcmp(text, "NA") || !strcasecmp(text, "nan"); }

/* The length of the thousands separator at `text`, or 0. */
static size_t grouping_mark(const char *text) {
    static const char *const marks[] = {",", ".", " ", "'", "\u00a0", "\u202f", "\u2019"};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (!strncmp(text, marks[i], strlen(marks[i]))) return strlen(marks[i]);
    return 0;
}

/* Whether the number has one mark, which could stand before decimals or between thousands, as in 1,250. */
static bool reads_two_ways(const char *text) {
    const size_t lead = strspn(text, DIGITS);
    return lead && lead <= 3 && *text != '0' && (text[lead] == '.' || text[lead] == ',') &&
           strspn(text + lead + 1, DIGITS) == 3 && !text[lead + 4];
}

void cell_note_decimals(const char *text, notation *n) {
    const char *mark = text + strspn(text, DIGITS);
    if (!n->decimal && (*mark == '.' || *mark == ',') && !strpbrk(mark + 1, ".,") && !reads_two_ways(text))
        n->decimal = *mark;
}

/* Copies the number without its thousands separators, and with a decimal point. */
static const char *normalise(const char *text, const notation *n, char *plain) {
    const int usual = n->separator == ';' ? ',' : '.', decimal = n->decimal ? n->decimal : usual;
    const size_t lead = strspn(text, DIGITS);
    if (!n->decimal && reads_two_ways(text) && text[lead] != usual)
        return "could have a decimal comma or a thousands separator" RESTORE;
    plain = mempcpy(plain, text, lead);
    const char *rest = text + lead;
    if (lead && lead <= 3 && *text != '0')
        for (size_t mark;
             *rest != decimal && (mark = grouping_mark(rest)) && strspn(rest + mark, DIGITS) == 3;
             rest += mark + 3)
            plain = mempcpy(plain, rest + mark, 3);
    memcpy(plain, rest, strlen(rest) + 1);
    if (*plain == ',') *plain = '.';
    return NULL;
}

/* A whole number may come back as 1000000.0, which is still exact. */
static const char *parse_count(char *plain, uint64_t *value) {
    char *rest = plain + strspn(plain, DIGITS);
    if (rest > plain && strpbrk(plain, "eE"))
        return "was rounded by a spreadsheet, so the exact count is lost" RESTORE;
    if (rest == plain || (*rest && (*rest != '.' || rest[1 + strspn(rest + 1, "0")])))
        return "is not a whole number";
    *rest = 0;
    return number_parse(plain, value) || *value == UNKNOWN ? "is too large" : NULL;
}

static const char *parse_real(const char *plain, double *value) {
    const char *rest = number_parse_real(plain, value);
    return !rest || *rest || *value >= 1e30 ? "is not a number from 0 to 1e30" : NULL;
}

const char *cell_parse(const column *c, const char *text, notation *n, row *r) {
    void *cell = column_cell(c, r);
    char plain[LONGEST_NUMBER + 1];
    if (strlen(text) > LONGEST_NUMBER) return "is too long for this column";
    if (c->type == CELL_NAME)
        return (*(int *)cell = text_find(c->names, text)) < 0 ? "is not a name that this pibench knows"
                                                              : NULL;
    if (c->type == CELL_SEED && !strncasecmp(text, "0x", 2)) return number_parse(text, cell);
    if (c->type == CELL_ESTIMATE) {
        const bool negative = *text == '-';
        const char *unclear = normalise(text + negative, n, plain);
        if (unclear) return unclear;
        const char *rest = number_parse_real(plain, cell);
        if (negative) *(double *)cell = -*(double *)cell;
        return !rest || *rest ? "is not a number" : NULL;
    }
    if (c->type == CELL_REAL) cell_note_decimals(text, n);
    const char *problem = normalise(text, n, plain);
    return problem ? problem : c->type == CELL_REAL ? parse_real(plain, cell) : parse_count(plain, cell);
}
