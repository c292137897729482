#include "bench/results/cell.h"

#include "bench/text/text.h"

#include <stdlib.h>
#include <string.h>

#define RESTORE "; use the original file, or format the column as plain numbers before saving"
#define LARGEST_MEASUREMENT 1e30 /* so that the products and squares of measurements stay finite */
enum { LONGEST_NUMBER = 63 };

/* R writes NA, and NumPy nan. */
bool cell_is_empty(const char *text) {
    if (*text != 'n' && *text != 'N') return !*text;
    return !strcmp(text, "NA") || !strcasecmp(text, "nan");
}

static bool is_point_or_comma(char c) { return c == '.' || c == ','; }

/* Whether the first `length` digits could stand before a thousands separator. */
static bool could_lead_thousands(const char *digits, size_t length) {
    return length >= 1 && length <= THOUSANDS_DIGITS && *digits != '0';
}

/* Whether the number has one mark, which could stand before decimals or between thousands, as in 1,250.
 * `lead` is the count of digits at its start. */
static bool reads_two_ways(const char *text, size_t lead) {
    if (!could_lead_thousands(text, lead) || !is_point_or_comma(text[lead])) return false;
    const char *after = text + lead + 1;
    return number_digits(after) == THOUSANDS_DIGITS && !after[THOUSANDS_DIGITS];
}

/* Spreadsheets in some languages write a typeset minus. */
static size_t minus_length(const char *text) {
    static const char typeset[] = "\u2212";
    if (*text == '-') return 1;
    return text_starts_with(text, typeset) ? strlen(typeset) : 0;
}

char cell_decimal_mark(const char *text) {
    text += minus_length(text);
    const size_t lead = number_digits(text);
    if (!is_point_or_comma(text[lead]) || reads_two_ways(text, lead)) return 0;
    const char *after_decimals = text + lead + 1 + number_digits(text + lead + 1);
    if (is_point_or_comma(*after_decimals)) return 0;
    return text[lead];
}

/* The length of the thousands separator at `text`, or 0 unless a group of three digits follows it. */
static size_t thousands_mark_length(const char *text, char decimal) {
    static const char *const marks[] = {",", ".", " ", "'", "\u00a0", "\u202f", "\u2019"};
    if (!*text || *text == decimal) return 0;
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        if (!text_starts_with(text, marks[i])) continue;
        const size_t length = strlen(marks[i]);
        return number_digits(text + length) == THOUSANDS_DIGITS ? length : 0;
    }
    return 0;
}

/* Copies the number to `plain` without its thousands separators, and with a decimal point. */
static const char *normalise(const char *text, const notation *style, char *plain) {
    const size_t lead = number_digits(text);
    char decimal = style->decimal;
    if (!decimal) {
        /* Spreadsheets separate cells with semicolons where the comma is taken. */
        decimal = style->separator == ';' ? ',' : '.';
        if (reads_two_ways(text, lead) && text[lead] != decimal)
            return "could have a decimal comma or a thousands separator" RESTORE;
    }
    char *out = mempcpy(plain, text, lead);
    const char *rest = text + lead;
    size_t mark = could_lead_thousands(text, lead) ? thousands_mark_length(rest, decimal) : 0;
    if (mark && strpbrk(rest, "eE")) mark = 0; /* nobody groups the digits before an exponent */
    while (mark) {
        out = mempcpy(out, rest + mark, THOUSANDS_DIGITS);
        rest += mark + THOUSANDS_DIGITS;
        mark = thousands_mark_length(rest, decimal);
    }
    memcpy(out, rest, strlen(rest) + 1);
    if (*out == ',') *out = '.';
    return NULL;
}

/* A whole number may come back as 1000000.0, which is still exact. */
static bool is_zero_fraction(const char *text) {
    if (*text != '.') return false;
    const char *decimals = text + 1;
    return strspn(decimals, "0") == strlen(decimals);
}

static const char *parse_count(const char *text, const notation *style, uint64_t *value) {
    char plain[LONGEST_NUMBER + 1];
    const char *unclear = normalise(text, style, plain);
    if (unclear) return unclear;
    const size_t digits = number_digits(plain);
    const char *rest = plain + digits;
    if (!digits) return "is not a whole number";
    if (*rest && strpbrk(rest, "eE"))
        return "was rounded by a spreadsheet, so the exact count is lost" RESTORE;
    if (*rest && !is_zero_fraction(rest)) return "is not a whole number";
    *value = strtoull(plain, NULL, 10); /* which gives UNKNOWN for all that do not fit */
    return *value == UNKNOWN ? "is too large" : NULL;
}

/* Of any size from 0 up. */
static const char *parse_magnitude(const char *text, const notation *style, double *value) {
    char plain[LONGEST_NUMBER + 1];
    const char *unclear = normalise(text, style, plain);
    if (unclear) return unclear;
    const char *rest = number_parse_real(plain, value);
    return rest && !*rest ? NULL : "is not a number";
}

static const char *parse_measurement(const char *text, const notation *style, double *value) {
    static const char out_of_range[] = "is not a number from 0 to 1e30";
    if (*text == '-') return out_of_range;
    const char *problem = parse_magnitude(text, style, value);
    if (problem) return problem;
    return *value < LARGEST_MEASUREMENT ? NULL : out_of_range;
}

static const char *parse_estimate(const char *text, const notation *style, double *value) {
    const size_t minus = minus_length(text);
    const char *problem = parse_magnitude(text + minus, style, value);
    if (minus) *value = -*value;
    return problem;
}

static const char *parse_name(const char *const *names, const char *text, int *index) {
    *index = text_find(names, text);
    return *index < 0 ? "is not a name that this pibench knows" : NULL;
}

const char *cell_parse(const column *c, const char *text, const notation *style, row *r) {
    void *cell = column_cell(c, r);
    if (strlen(text) > LONGEST_NUMBER) return "is too long for this column";
    if (c->type == CELL_NAME) return parse_name(c->names, text, cell);
    if (c->type == CELL_REAL) return parse_measurement(text, style, cell);
    if (c->type == CELL_ESTIMATE) return parse_estimate(text, style, cell);
    if (c->type == CELL_SEED && !strncasecmp(text, "0x", 2)) return number_parse(text, cell);
    return parse_count(text, style, cell);
}
