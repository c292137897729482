#include "bench/report/fill.h"

enum { MOST_DOTS = 400, NAME_COLUMNS = 26 };

const source *fill_end(const dataset *d) { return d->sources + min_u64(d->source_count, CHART_SOURCES); }

char *fill_name(const source *s) { return text_shorten(s->name, NAME_COLUMNS); }

void fill_series(plot *p, const dataset *d, const source *s, int dashes, const char *what,
                 const char *detail) {
    char *name = fill_name(s);
    text_append(&name, " %s%s%s", what, *detail ? ": " : "", detail);
    plot_series(p, name, (size_t)(s - d->sources), dashes);
}

dot fill_rate(double x, uint64_t points, interval time) {
    const double scale = 1e-9 * (double)points, rate = scale / time.median;
    return (dot){x, rate, time.high > 0 ? scale / time.high : rate, time.low > 0 ? scale / time.low : rate};
}

size_t fill_stride(size_t count) { return divide_up(count, MOST_DOTS); }
