/* Writes a plot in the form that scripts/frame.gp describes. */
#ifndef BENCH_REPORT_PLOT_SCRIPT_H
#define BENCH_REPORT_PLOT_SCRIPT_H

#include "bench/report/plot.h"

/* One gnuplot data block for each series. */
void plot_write_data(FILE *out, const plot *p);
/* The words, ranges and notes, as gnuplot variables. */
void plot_write_variables(FILE *out, const plot *p, const char *name);

#endif
