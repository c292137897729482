/* The one table of charts. Each has a script of its name under scripts/, which sets its axes, and a function
 * that picks its rows and words. */
#ifndef BENCH_REPORT_CHARTS_H
#define BENCH_REPORT_CHARTS_H

#include "bench/report/plot.h"
#include "bench/report/scope.h"

/* Where on the page a chart goes. */
typedef enum {
    TOPIC_CLUSTER,
    TOPIC_RIVALS,
    TOPIC_OVERVIEW, /* answers the reader's question where no earlier topic does */
    TOPIC_KERNELS,
    TOPIC_LAUNCH,
    TOPIC_SIZE,
    TOPIC_SCALING,
    TOPIC_SAMPLERS
} chart_topic;

/* Leaves the plot with no series where the rows give the chart no meaning. */
typedef void chart_filler(const scope *s, plot *p);

typedef struct {
    const char *name;
    chart_topic topic;
    chart_filler *fill;
} chart;

/* Ends with a NULL name. */
extern const chart charts[];

chart_filler fill_cluster;                                                 /* fill_cluster.c */
chart_filler fill_ranking, fill_changes;                                   /* fill_rivals.c */
chart_filler fill_bars, fill_ladder, fill_samplers;                        /* fill_bars.c */
chart_filler fill_heat, fill_occupancy, fill_search;                       /* fill_launches.c */
chart_filler fill_generators, fill_size, fill_overtaking, fill_error;      /* fill_sizes.c */
chart_filler fill_block, fill_grid, fill_waves, fill_points, fill_streams; /* fill_lines.c */
chart_filler fill_stream_points, fill_threads, fill_strong, fill_weak;     /* fill_lines.c */

#endif
