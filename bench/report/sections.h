/* Lays out a report's page: the answer first, then the evidence, then the detail on request. */
#ifndef BENCH_REPORT_SECTIONS_H
#define BENCH_REPORT_SECTIONS_H

#include "bench/report/pictures.h"
#include "bench/text/page.h"

/* The whole page, as HTML or Markdown. `distrust` says why the results are not to be trusted, or is NULL. */
void sections_write(const page *p, const scope *s, const picture_list *drawn, const char *distrust);

#endif
