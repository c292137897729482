/* The top of a report: its title, what was measured, and the answer to the reader's question. */
#ifndef BENCH_REPORT_ANSWER_H
#define BENCH_REPORT_ANSWER_H

#include "bench/report/pictures.h"
#include "bench/text/page.h"

/* It names the hardware. The caller frees it. */
char *answer_title(const scope *s);
/* Two sentences on what was measured. */
void answer_write_introduction(const page *p, const scope *s);
/* The answer, with its chart. */
void answer_write(const page *p, const scope *s, const picture_list *drawn);
/* Whether that chart is the overview, which otherwise comes later. */
bool answer_has_overview(const scope *s);

#endif
