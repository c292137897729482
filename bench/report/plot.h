/* What a chart shows, as plain numbers: panels of series of dots. */
#ifndef BENCH_REPORT_PLOT_H
#define BENCH_REPORT_PLOT_H

#include "core/error.h"

#include <stdio.h>

/* Each chart's script says what the five numbers mean. */
typedef struct {
    double x, y, low, high, extra;
} dot;

typedef struct {
    char *name;
    size_t colour; /* the source's number */
    int dashes;    /* 0 is a solid line */
    size_t panel;
    dot *dots;
    size_t count;
} series;

/* Start it zeroed. A panel exists once it has a series, so that no frame is empty. */
typedef struct {
    char **titles, *next_title;
    series *series;
    size_t panels, count;
} plot;

/* Both take the text over. */
void plot_panel(plot *p, char *title);
void plot_series(plot *p, char *name, size_t colour, int dashes);
/* To the last series. */
void plot_dot(plot *p, dot d);
void plot_free(plot *p);

/* One gnuplot data block for each series. */
void plot_write_data(FILE *out, const plot *p);
/* The variables that scripts/frame.gp describes. */
void plot_write_variables(FILE *out, const plot *p, const char *name, const char *heading);

#endif
