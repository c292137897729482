/* The one table of charts. Each has a script of its name under scripts/, and a function that picks its rows.
 */
#ifndef BENCH_REPORT_CHARTS_H
#define BENCH_REPORT_CHARTS_H

#include "bench/report/plot.h"
#include "bench/report/slice.h"

enum { CHART_SOURCES = 8 }; /* as many as have colours of their own */

typedef struct chart chart;
typedef void chart_filler(const chart *c, const dataset *d, plot *p);
struct chart {
    const char *name, *heading, *reading;
    chart_filler *fill; /* leaves the plot empty where the rows give the chart no meaning */
    device_kinds on;
    slice_rule rule;
};

/* Ends with a NULL name. */
extern const chart charts[];

chart_filler fill_lines, fill_bars, fill_ladder, fill_heat, fill_occupancy, fill_size, fill_overtaking,
    fill_error, fill_search;

#endif
