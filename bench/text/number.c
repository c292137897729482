/* The half of number.h that reads numbers. */
#include "bench/text/number.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdefABCDEF"
#define LARGEST_EXPONENT 1e6 /* larger ones change no outcome, and would overflow the sums of places */

static const char not_a_number[] = "is not a number; write it like 1000, 1e9, 512M, 2^32 or 0x2a";
static const char too_large[] = "does not fit 64 bits; use a smaller number";
static const char fractional[] = "is not a whole number; round it";

/* The first `length` characters must be digits, and the next must not be one. */
static const char *parse_digits(const char *text, size_t length, int base, uint64_t *value) {
    const size_t digits = strspn(text, base == 16 ? HEX_DIGITS : DIGITS);
    if (!length || digits != length) return not_a_number;
    errno = 0;
    *value = strtoull(text, NULL, base);
    return errno ? too_large : NULL;
}

static const char *multiply_by_power(uint64_t *value, uint64_t base, uint64_t exponent) {
    /* With these out of the way, the loop ends by overflow within 64 turns. */
    if (*value == 0 || base == 1 || exponent == 0) return NULL;
    if (base == 0) {
        *value = 0;
        return NULL;
    }
    for (uint64_t i = 0; i < exponent; i++) {
        if (*value > UINT64_MAX / base) return too_large;
        *value *= base;
    }
    return NULL;
}

static const char *parse_power(const char *text, const char *caret, uint64_t *value) {
    uint64_t base;
    const char *problem = parse_digits(text, (size_t)(caret - text), 10, &base);
    if (problem) return problem;
    uint64_t exponent;
    problem = parse_digits(caret + 1, strlen(caret + 1), 10, &exponent);
    if (problem) return problem;
    *value = 1;
    return multiply_by_power(value, base, exponent);
}

/* The power of ten that an ending such as "e9" or "M" stands for. */
static bool parse_ending(const char *text, long *exponent) {
    static const struct {
        const char *text;
        long exponent;
    } suffixes[] = {{"", 0}, {"k", 3}, {"K", 3}, {"M", 6}, {"G", 9}, {"T", 12}};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        if (strcmp(text, suffixes[i].text) != 0) continue;
        *exponent = suffixes[i].exponent;
        return true;
    }
    if (*text != 'e' && *text != 'E') return false;
    const char *digits = text + 1;
    if (*digits == '+' || *digits == '-') digits++;
    if (!*digits || number_digits(digits) != strlen(digits)) return false;
    const double written = strtod(text + 1, NULL);
    *exponent = (long)fmax(-LARGEST_EXPONENT, fmin(written, LARGEST_EXPONENT));
    return true;
}

static const char *append_digit(uint64_t *value, char digit) {
    const uint64_t added = (uint64_t)(digit - '0');
    if (*value > (UINT64_MAX - added) / 10) return too_large;
    *value = 10 * *value + added;
    return NULL;
}

/* Digit by digit, because a double cannot hold every 64-bit number. */
static const char *parse_decimal(const char *text, uint64_t *value) {
    const size_t whole_digits = number_digits(text);
    const bool has_point = text[whole_digits] == '.';
    const size_t decimals = has_point ? number_digits(text + whole_digits + 1) : 0;
    if (whole_digits + decimals == 0) return not_a_number;
    const char *ending = has_point ? text + whole_digits + 1 + decimals : text + whole_digits;
    long exponent;
    if (!parse_ending(ending, &exponent)) return not_a_number;

    long places_left = (long)whole_digits + exponent; /* before the point, once the exponent has moved it */
    *value = 0;
    for (const char *digit = text; digit < ending; digit++) {
        if (*digit == '.') continue;
        if (places_left <= 0) {
            if (*digit != '0') return fractional;
            continue;
        }
        const char *problem = append_digit(value, *digit);
        if (problem) return problem;
        places_left--;
    }
    if (places_left <= 0) return NULL;
    return multiply_by_power(value, 10, (uint64_t)places_left);
}

const char *number_parse(const char *text, uint64_t *value) {
    if (*text == '-') return "is negative; use a positive number";
    if (!strncasecmp(text, "0x", 2)) return parse_digits(text + 2, strlen(text + 2), 16, value);
    const char *caret = strchr(text, '^');
    if (caret) return parse_power(text, caret, value);
    return parse_decimal(text, value);
}

const char *number_parse_real(const char *text, double *value) {
    char *end;
    *value = strtod(text, &end);
    const size_t length = (size_t)(end - text);
    /* strtod would also take hexadecimal, "inf" and leading spaces. */
    const bool is_decimal = length > 0 && length <= strspn(text, DIGITS ".eE+-");
    if (!is_decimal || *text == '-' || !isfinite(*value)) return NULL;
    return end + strspn(end, " ");
}
