/* The detail of a comparison: single rows, matched and unmatched. */
#ifndef BENCH_COMPARE_ROWS_H
#define BENCH_COMPARE_ROWS_H

#include "bench/compare/changes.h"

/* The noise for the ratios of single rows on the device. */
ratio_noise rows_noise(const device_change *device);

/* The ok rows of one side that have no counterpart. The caller frees `at`. */
row_list rows_unmatched(const device_change *device, const source *side);

/* Each device's best launches, and every matched row. */
void rows_write_matched(const page *p, const changes *c);
/* Counts the rows that have no counterpart, or lists them. */
void rows_write_unmatched(const page *p, const changes *c, bool listed);

#endif
