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

/* Whole numbers may come back as 1,000,000 or as 1000000.0. Either is exact, but "256.000" is both. */
static const char *parse_count(const char *text, char separator, uint64_t *value) {
    char digits[LONGEST_NUMBER + 1];
    size_t length = strspn(text, DIGITS);
    if (length && strpbrk(text, "eE"))
        return "was rounded by a spreadsheet, so the exact count is lost" RESTORE;
    memcpy(digits, text, length);
    const char *rest = text + length;
    if (length && length <= 3 && !strcmp(rest, separator == ';' ? ",000" : ".000"))
        return "could have decimals or a thousands separator" RESTORE;
    const int decimal = separator == ',' ? '.' : separator == ';' ? ',' : 0;
    if (length && length <= 3 && *text != '0')
        for (size_t mark;
             *rest != decimal && (mark = grouping_mark(rest)) && strspn(rest + mark, DIGITS) == 3;) {
            memcpy(digits + length, rest + mark, 3);
            length += 3;
            rest += mark + 3;
        }
    if (*rest == '.' || *rest == ',') rest += 1 + strspn(rest + 1, "0");
    digits[length] = 0;
    if (!length || *rest) return "is not a whole number";
    return number_parse(digits, value) || *value == UNKNOWN ? "is too large" : NULL;
}

static const char *parse_real(const char *text, char separator, double *value) {
    char copy[LONGEST_NUMBER + 1], *end;
    if (text[strspn(text, DIGITS "+-.,eE")]) return "is not a number";
    char *comma = strchr(memcpy(copy, text, strlen(text) + 1), ',');
    const bool grouped = comma && comma - copy <= 3 && *copy != '0' && strlen(comma) == 4;
    if (comma && (strchr(copy, '.') || (grouped && separator != ';')))
        return "could have a decimal comma or a thousands separator" RESTORE;
    if (comma) *comma = '.';
    *value = strtod(copy, &end);
    return *end || !(*value >= 0 && *value < 1e30) ? "is not a number from 0 to 1e30" : NULL;
}

const char *cell_parse(const column *c, const char *text, char separator, row *r) {
    void *cell = column_cell(c, r);
    if (strlen(text) > LONGEST_NUMBER) return "is too long for this column";
    if (c->type == CELL_NAME)
        return (*(int *)cell = text_find(c->names, text)) < 0 ? "is not a name that this pibench knows"
                                                              : NULL;
    if (c->type == CELL_REAL) return parse_real(text, separator, cell);
    if (c->type == CELL_SEED && !strncasecmp(text, "0x", 2)) return number_parse(text, cell);
    return parse_count(text, separator, cell);
}
