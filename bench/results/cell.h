/* Reads a cell that is not text, as pibench wrote it or as a spreadsheet or data frame saved it again. */
#ifndef BENCH_RESULTS_CELL_H
#define BENCH_RESULTS_CELL_H

#include "bench/results/columns.h"

/* Whether the text is a way of writing "unknown". */
bool cell_is_empty(const char *text);

/* How a file writes numbers. `decimal` is 0 until a number shows it. */
typedef struct {
    char separator, decimal;
} notation;

/* Learns the decimal mark from a real number that can be read only one way. */
void cell_note_decimals(const char *text, notation *n);

/* Returns NULL, or what is wrong with the text. */
const char *cell_parse(const column *c, const char *text, notation *n, row *r);

#endif
