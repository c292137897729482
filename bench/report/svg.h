/* Puts gnuplot's SVG into a page. */
#ifndef BENCH_REPORT_SVG_H
#define BENCH_REPORT_SVG_H

#include <stdio.h>

/* Writes the picture as a data URL, without what does not change its look. As an image, an SVG can run no
 * script and fetch nothing. */
void svg_write_url(FILE *out, const char *svg);

#endif
