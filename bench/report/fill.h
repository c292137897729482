/* What the functions that fill charts share. */
#ifndef BENCH_REPORT_FILL_H
#define BENCH_REPORT_FILL_H

#include "bench/report/charts.h"

/* A thing has the same colour in every chart of a report. `place` is a device's in its list. */
colour_id fill_device_colour(size_t place);
colour_id fill_generator_colour(int rng);
colour_id fill_kernel_colour(int kernel, bool gpu);

/* The device's name, short enough for a row or a panel. The caller frees it. */
char *fill_short_name(const scope *s, const source *device);
/* Starts a series with the colour and name of device `place`. */
void fill_device_series(plot *p, const scope *s, source_set devices, size_t place, series_style style);

/* Sets the subtitle to the devices' model where they have only one, the sampler unless it is pi, and
 * `detail`. */
void fill_subtitle(plot *p, const scope *s, source_set devices, const char *detail);

/* Labels the value axis as a rate by the objective. Returns what to divide rates by. */
double fill_rate_axis(plot *p, source_set devices, objective_id objective);
/* The row's rate by the objective, with its interval, divided by `factor`. */
interval fill_rate(const row *r, objective_id objective, double factor);
/* Adds a dot to the last series. An interval that is unknown is left out. */
void fill_dot(plot *p, double x, interval y);
/* The same for bars and spots, with the text at its end. */
void fill_row_dot(plot *p, double y, interval x, const char *text);

/* The step through so many rows that keeps a series small. */
size_t fill_stride(size_t count);

/* The kernel that most of the devices have rows of; among equals, the first one's kernel for advice. */
int fill_common_kernel(source_set devices);

/* Whether seeding slows any of the kernel's launches of a whole card enough to show in a chart. */
bool fill_seeding_matters(const source *gpu, int kernel);

#endif
