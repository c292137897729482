/* The half of number.h that shows numbers. */
#include "bench/text/number.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { FIGURE_DIGITS = 3, MOST_DECIMALS = 9, MOST_PLAIN_ZEROS = 3 };
/* A number this near a power of ten rounds up to it: 9.995 in three digits, and 9.5 in one. */
#define FIGURE_ROUNDS_UP 1.0005
#define ROUGH_ROUNDS_UP 0.95
/* A time goes into a larger unit once it has a few of them. */
#define MINUTE_S 60.0
#define HOUR_S 3600.0
#define MINUTES_FROM_S (3 * MINUTE_S)
#define HOURS_FROM_S (2 * HOUR_S)

shown show(const char *format, ...) {
    shown result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

shown show_count(uint64_t count) {
    const shown digits = show("%" PRIu64, count);
    const size_t length = strlen(digits.text);
    shown grouped = {""};
    size_t written = 0;
    for (size_t i = 0; i < length; i++) {
        if (i > 0 && (length - i) % THOUSANDS_DIGITS == 0) {
            grouped.text[written] = ',';
            written++;
        }
        grouped.text[written] = digits.text[i];
        written++;
    }
    return grouped;
}

shown show_many(uint64_t count, const char *thing) {
    return show("%s %s%s", show_count(count).text, thing, count == 1 ? "" : "s");
}

shown show_size(uint64_t count) {
    uint64_t lead = count;
    int zeros = 0;
    while (lead && lead % 10 == 0) {
        lead /= 10;
        zeros++;
    }
    if (lead < 10 && zeros > MOST_PLAIN_ZEROS) return show("%" PRIu64 "e%d", lead, zeros);
    return show_count(count);
}

static int figure_decimals(double value) {
    if (value == 0) return 0;
    const double whole_digits = floor(log10(fabs(value) * FIGURE_ROUNDS_UP)) + 1;
    return (int)fmax(0, fmin(FIGURE_DIGITS - whole_digits, MOST_DECIMALS));
}

static shown figure_with(double value, const char *unit) {
    if (!isfinite(value)) return (shown){""};
    return show("%.*f%s", figure_decimals(value), value, unit);
}

shown show_figure(double value) { return figure_with(value, ""); }

shown show_rough(double value) {
    const double exponent = floor(log10(value / ROUGH_ROUNDS_UP));
    if (!isfinite(exponent)) return (shown){""};
    return show("%.0fe%.0f", value / pow(10, exponent), exponent);
}

shown show_ratio(double ratio) { return figure_with(ratio, "x"); }

shown show_seconds(double seconds) {
    if (seconds >= HOURS_FROM_S) return figure_with(seconds / HOUR_S, " h");
    if (seconds >= MINUTES_FROM_S) return figure_with(seconds / MINUTE_S, " min");
    if (seconds * FIGURE_ROUNDS_UP >= 1) return figure_with(seconds, " s");
    if (seconds * FIGURE_ROUNDS_UP >= 1e-3) return figure_with(1e3 * seconds, " ms");
    return figure_with(1e6 * seconds, " us");
}

shown show_rate(double points_per_s) {
    const bool would_start_with_zeros = points_per_s < 1e8;
    return would_start_with_zeros ? figure_with(1e-6 * points_per_s, " M/s")
                                  : figure_with(1e-9 * points_per_s, " G/s");
}

shown show_unit(double value, const char *unit) {
    if (isnan(value)) return (shown){""};
    return show("%.0f%s", value, unit);
}

/* A spreadsheet that expects decimal commas leaves most of our numbers alone, as text. But it reads 8.208 as
 * 8208, and saves 1e-05 as 1,00E-05. Written 8.2080 and 1.0e-05, these stay text too. */
shown show_for_csv(double value, int digits) {
    if (!isfinite(value)) return (shown){""};
    const shown plain = show("%.*g", digits, value);
    const char *exponent = strchrnul(plain.text, 'e');
    const char *point = strchr(plain.text, '.');
    const int length = (int)(exponent - plain.text);
    if (point && exponent - (point + 1) == THOUSANDS_DIGITS)
        return show("%.*s0%s", length, plain.text, exponent);
    if (!point && *exponent) return show("%.*s.0%s", length, plain.text, exponent);
    return plain;
}
