#include "bench/text/number.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
static const char not_a_number[] = "is not a number; write it like 1000, 1e9, 512M, 2^32 or 0x2a";
static const char too_large[] = "does not fit 64 bits; use a smaller number";
static const char fractional[] = "is not a whole number; round it";

static const char *parse_digits(const char *text, size_t length, int base, uint64_t *value) {
    if (!length || strspn(text, base == 16 ? DIGITS "abcdefABCDEF" : DIGITS) != length) return not_a_number;
    errno = 0;
    *value = strtoull(text, NULL, base);
    return errno ? too_large : NULL;
}

static const char *multiply(uint64_t *value, uint64_t base, uint64_t exponent) {
    if (base < 2) exponent = min_u64(exponent, 1);
    for (; exponent && *value; exponent--)
        if (__builtin_mul_overflow(*value, base, value)) return too_large;
    return NULL;
}

static const char *parse_power(const char *text, const char *caret, uint64_t *value) {
    uint64_t base, exponent;
    const char *problem = parse_digits(text, (size_t)(caret - text), 10, &base);
    if (!problem) problem = parse_digits(caret + 1, strlen(caret + 1), 10, &exponent);
    *value = 1;
    return problem ? problem : multiply(value, base, exponent);
}

/* The power of ten that an ending such as "e9" or "M" stands for. */
static bool parse_ending(const char *text, long *exponent) {
    static const char suffixes[] = "kKMGT";
    static const int powers[] = {3, 3, 6, 9, 12};
    const char *suffix = *text && !text[1] ? strchr(suffixes, *text) : NULL;
    *exponent = suffix ? powers[suffix - suffixes] : 0;
    if (!*text || suffix) return true;
    if (tolower((unsigned char)*text) != 'e') return false;
    const char *digits = text + 1 + (text[1] == '+' || text[1] == '-');
    if (!*digits || digits[strspn(digits, DIGITS)]) return false;
    *exponent = (long)fmax(-1e6, fmin(strtod(text + 1, NULL), 1e6));
    return true;
}

static const char *parse_decimal(const char *text, uint64_t *value) {
    const size_t whole = strspn(text, DIGITS);
    const size_t length = text[whole] == '.' ? whole + 1 + strspn(text + whole + 1, DIGITS) : whole;
    long exponent;
    if (!strpbrk(text, DIGITS) || !length || !parse_ending(text + length, &exponent)) return not_a_number;
    long places = (long)whole + exponent; /* digits still to come before the point */
    *value = 0;
    for (const char *c = text; c < text + length; c++) {
        if (*c == '.') continue;
        if (places-- <= 0) {
            if (*c != '0') return fractional;
        } else if (multiply(value, 10, 1) || __builtin_add_overflow(*value, *c - '0', value)) {
            return too_large;
        }
    }
    return places > 0 ? multiply(value, 10, (uint64_t)places) : NULL;
}

const char *number_parse(const char *text, uint64_t *value) {
    if (*text == '-') return "is negative; use a positive number";
    if (!strncasecmp(text, "0x", 2)) return parse_digits(text + 2, strlen(text + 2), 16, value);
    const char *caret = strchr(text, '^');
    return caret ? parse_power(text, caret, value) : parse_decimal(text, value);
}

const char *number_parse_real(const char *text, double *value) {
    char *end;
    *value = strtod(text, &end);
    const bool decimal = (size_t)(end - text) <= strspn(text, DIGITS ".eE+-") && *text != '-';
    return end > text && decimal && isfinite(*value) ? end + strspn(end, " ") : NULL;
}

shown show(const char *format, ...) {
    shown s;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(s.text, sizeof s.text, format, arguments);
    va_end(arguments);
    return s;
}

shown show_count(uint64_t count) {
    const shown digits = show("%" PRIu64, count);
    shown s = {""};
    char *out = s.text;
    for (size_t i = 0, length = strlen(digits.text); i < length; i++) {
        if (i && (length - i) % 3 == 0) *out++ = ',';
        *out++ = digits.text[i];
    }
    return s;
}

shown show_many(uint64_t count, const char *thing) {
    return show("%s %s%s", show_count(count).text, thing, count == 1 ? "" : "s");
}

shown show_size(uint64_t count) {
    uint64_t lead = count;
    int exponent = 0;
    for (; lead && lead % 10 == 0; lead /= 10) exponent++;
    return lead < 10 && exponent > 3 ? show("%" PRIu64 "e%d", lead, exponent) : show_count(count);
}

static shown figure_with(double value, const char *unit) {
    if (!isfinite(value)) return (shown){""};
    const double decimals = value ? 2 - floor(log10(fabs(value) * 1.0005)) : 0;
    return show("%.*f%s", (int)fmax(0, fmin(decimals, 9)), value, unit);
}

shown show_figure(double value) { return figure_with(value, ""); }
shown show_rough(double value) {
    const double exponent = floor(log10(value / 0.95));
    return isfinite(exponent) ? show("%.0fe%.0f", value / pow(10, exponent), exponent) : (shown){""};
}

shown show_ratio(double ratio) { return figure_with(ratio, "x"); }

shown show_seconds(double seconds) {
    if (seconds >= 7200) return figure_with(seconds / 3600, " h");
    if (seconds >= 180) return figure_with(seconds / 60, " min");
    if (seconds >= 1) return figure_with(seconds, " s");
    return seconds >= 1e-3 ? figure_with(1e3 * seconds, " ms") : figure_with(1e6 * seconds, " us");
}

shown show_rate(double points_per_s) { return figure_with(1e-9 * points_per_s, " G/s"); }

shown show_unit(double value, const char *unit) {
    return isnan(value) ? (shown){""} : show("%.0f%s", value, unit);
}
