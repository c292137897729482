/* Numbers as people type and read them. */
#ifndef BENCH_TEXT_NUMBER_H
#define BENCH_TEXT_NUMBER_H

#include "core/portable.h"

enum { THOUSANDS_DIGITS = 3 }; /* between two thousands separators */

/* How many decimal digits `text` starts with. */
INLINE size_t number_digits(const char *text) {
    size_t count = 0;
    while (text[count] >= '0' && text[count] <= '9') count++;
    return count;
}

/* Reads all of `text` exactly: 1000, 1e9, 2.5M, 2^32 or 0x2a. Returns NULL, or what is wrong with it. */
const char *number_parse(const char *text, uint64_t *value);

/* Reads a decimal from 0 up at the start of `text`. Returns what follows it and any spaces, or NULL. */
const char *number_parse_real(const char *text, double *value);

/* Returned by value, so that several can be the arguments of one printf: `show_rate(r).text`. */
typedef struct {
    char text[64];
} shown;

__attribute__((format(printf, 1, 2))) shown show(const char *format, ...);
shown show_count(uint64_t count);                   /* 1,000,000 */
shown show_many(uint64_t count, const char *thing); /* 1 row, 2 rows */
shown show_size(uint64_t count);                    /* 1e9 where that is exact, else as show_count */
/* These give "" for NAN. */
shown show_figure(double value); /* three significant digits, with no exponent */
shown show_rough(double value);  /* 3e6 */
shown show_seconds(double seconds);
shown show_rate(double points_per_s);
shown show_ratio(double ratio);
shown show_unit(double value, const char *unit); /* rounded to a whole number */
/* With so many significant digits, in a form that no spreadsheet misreads. */
shown show_for_csv(double value, int digits);

#endif
