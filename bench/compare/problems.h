/* Tells of the rows that are wrong, failed, skipped, slow, noisy, throttled or shared. */
#ifndef BENCH_COMPARE_PROBLEMS_H
#define BENCH_COMPARE_PROBLEMS_H

#include "bench/compare/counterparts.h"
#include "bench/text/page.h"

/* One item for each device that has any, the gravest first; a long list is cut short. Returns whether there
 * are any. */
bool problems_write(const page *p, const dataset *d);
/* The same for some sources. With `all`, the list is whole. */
bool problems_write_for(const page *p, const source_set *sources, bool all);

#endif
