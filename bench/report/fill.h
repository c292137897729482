/* What the functions that fill charts share. */
#ifndef BENCH_REPORT_FILL_H
#define BENCH_REPORT_FILL_H

#include "bench/report/charts.h"

/* One past the last source that is drawn. */
const source *fill_end(const dataset *d);
/* Short enough for a key. The caller frees it. */
char *fill_name(const source *s);
/* Starts a series in the source's colour, named "SOURCE WHAT: DETAIL". */
void fill_series(plot *p, const dataset *d, const source *s, int dashes, const char *what,
                 const char *detail);
/* In G points a second, with the interval. */
dot fill_rate(double x, uint64_t points, interval time);
/* The step through so many rows that keeps a series small. */
size_t fill_stride(size_t count);

#endif
