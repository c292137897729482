/* Reads a cell that is not text, as pibench wrote it or as a spreadsheet or data frame saved it again. */
#ifndef BENCH_RESULTS_CELL_H
#define BENCH_RESULTS_CELL_H

#include "bench/results/columns.h"

/* Whether the text is a way of writing "unknown". */
bool cell_is_empty(const char *text);

/* How a file writes numbers. */
typedef struct {
    char separator; /* between cells */
    char decimal;   /* 0 until a number shows it */
} notation;

/* The decimal mark of a real number that can be read only one way, or 0. */
char cell_decimal_mark(const char *text);

/* Stores the value in the row. Returns NULL, or what is wrong with the text. */
const char *cell_parse(const column *c, const char *text, const notation *style, row *r);

#endif
