/* What a chart shows, as plain numbers and words: panels of series of dots, with notes on them.
 * scripts/frame.gp draws it. Every function here copies the texts that it is given. */
#ifndef BENCH_REPORT_PLOT_H
#define BENCH_REPORT_PLOT_H

#include "bench/text/text.h"

/* In the order of frame.gp's `hues`. The first eight are told apart by colour-blind readers too. */
typedef enum {
    COLOUR_BLUE,
    COLOUR_RED,
    COLOUR_GREEN,
    COLOUR_PINK,
    COLOUR_ORANGE,
    COLOUR_SKY,
    COLOUR_BLACK,
    COLOUR_GREY,
    COLOUR_PALE
} colour_id;

typedef enum {
    SERIES_LINE,   /* marks joined by a line */
    SERIES_DASHED, /* open marks joined by a dashed line */
    SERIES_GUIDE,  /* a dotted line with no marks, for what was not measured */
    SERIES_DOTS,
    SERIES_OPEN_DOTS,
    SERIES_CROSSES,
    SERIES_RINGS, /* round another series' dots */
    SERIES_BAND,  /* filled from `low` to `high` */
    SERIES_BARS,  /* from 0 to x, in row y */
    SERIES_SPOTS, /* a mark at x in row y, for an axis that has no 0 */
    SERIES_CELLS  /* squares coloured by `low` */
} series_style;

/* An axis makes room for an interval up to this many times its value, or this many times less. A wider one,
 * as of two unlike timings, runs off the panel. */
#define WIDEST_INTERVAL 1.5

/* `low` and `high` are the ends of the 95% interval: of x in bars and spots, and otherwise of y. */
typedef struct {
    double x, y, low, high;
} dot;

typedef struct {
    char *name; /* in the key; "" leaves it out */
    series_style style;
    colour_id colour;
    size_t panel;
    dot *dots;
    size_t count;
} series;

typedef enum {
    NOTE_UPRIGHT,  /* a line up the panel at x, with the text beside it */
    NOTE_LEVEL,    /* a line across the panel at y */
    NOTE_POINT,    /* a ring at x and y, with the text below it to the right */
    NOTE_CROSSING, /* a ring at x and y, joined to the text at the x axis */
    NOTE_UNDER,    /* small text under x and y */
    NOTE_LISTED,   /* a line of a list in the lower part of the panel, joined to x and y */
    NOTE_GROUP,    /* a heading in row y */
    NOTE_ROW,      /* the name of row y */
    NOTE_VALUE,    /* text to the right of x in row y */
    NOTE_X_TIC,
    NOTE_Y_TIC
} note_kind;

typedef struct {
    char *text;
    note_kind kind;
    size_t panel;
    double x, y;
} note;

typedef struct {
    char *caption;
    bool own_scale; /* otherwise it shares its axes' ranges with the other panels */
    size_t rows;    /* of bars or spots, so far */
} panel;

/* Start it zeroed. Its fillers set the first four texts with text_format or text_append. */
typedef struct {
    char *title, *subtitle;
    char *reading;    /* what to see in it, for the page */
    char *value_axis; /* the label of the axis that shows the result */
    const char *unit; /* "points" or "samples" */
    panel *panels;
    series *series;
    note *notes;
    size_t panel_count, series_count, note_count;
} plot;

/* Starts a panel. One that is left with no series is replaced by the next, so that no frame is empty. */
__attribute__((format(printf, 2, 3))) panel *plot_panel(plot *p, const char *format, ...);
/* Starts a series in the last panel. One that is left with no dots is not drawn. */
void plot_series(plot *p, series_style style, colour_id colour, const char *name);
/* Adds to the last series. A dot that is not finite is left out. */
void plot_dot(plot *p, dot d);
/* The same, for a dot with no interval. */
void plot_point(plot *p, double x, double y);
/* Adds to the last panel. */
void plot_note(plot *p, note_kind kind, double x, double y, const char *text);
/* Adds to every panel, once they are all filled. */
void plot_note_everywhere(plot *p, note_kind kind, double x, double y, const char *text);
/* Starts the next row of the last panel, with a NOTE_GROUP or a NOTE_ROW. Returns the row's y. */
double plot_row(plot *p, note_kind kind, const char *name);

/* Drops a last series or panel that is empty. Call it once the plot is filled. */
void plot_finish(plot *p);
/* Leaves it zeroed. */
void plot_free(plot *p);

#endif
