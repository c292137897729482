/* Reads a cell that is not text, as pibench wrote it or as a spreadsheet or data frame saved it again. */
#ifndef BENCH_RESULTS_CELL_H
#define BENCH_RESULTS_CELL_H

#include "bench/results/columns.h"

/* Whether the text is a way of writing "unknown". */
bool cell_is_empty(const char *text);

/* `separator` is the file's. Returns NULL, or what is wrong with the text. */
const char *cell_parse(const column *c, const char *text, char separator, row *r);

#endif
