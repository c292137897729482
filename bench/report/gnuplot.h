#ifndef BENCH_REPORT_GNUPLOT_H
#define BENCH_REPORT_GNUPLOT_H

#include "bench/text/text.h"

#define GNUPLOT_MISSING "not on PATH; install it (apt-get install gnuplot-nox, or gnuplot from dnf or conda)"

bool gnuplot_is_present(void);
/* Runs NAME.gp in the folder for each name, a few at once. Each also draws NAME-phone.svg. */
bool gnuplot_draw(const char *folder, const text_list *names, error *err);

#endif
