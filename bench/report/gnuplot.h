/* Runs gnuplot, as a separate program. */
#ifndef BENCH_REPORT_GNUPLOT_H
#define BENCH_REPORT_GNUPLOT_H

#include "bench/text/text.h"

#define GNUPLOT_MISSING "not on PATH; install it (apt-get install gnuplot-nox, or gnuplot from dnf or conda)"

/* Whether it is on PATH. One that is there but broken counts, so that drawing can show its own message. */
bool gnuplot_is_present(void);

/* Runs NAME.gp in the folder for each name, a few at once. Each draws NAME.svg and NAME-phone.svg, and
 * NAME.png unless gnuplot was built without cairo. */
bool gnuplot_draw(const char *folder, const text_list *names, error *err);

#endif
