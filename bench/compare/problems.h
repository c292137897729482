#ifndef BENCH_COMPARE_PROBLEMS_H
#define BENCH_COMPARE_PROBLEMS_H

#include "bench/results/dataset.h"
#include "bench/text/page.h"

/* Counts the rows that are wrong, failed, skipped, slow, noisy, throttled or shared. Returns whether there
 * are any.
 */
bool problems_write(const page *p, const dataset *d);

#endif
