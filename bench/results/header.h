/* Finds the header: the line that has our column names, and so shows the separator. */
#ifndef BENCH_RESULTS_HEADER_H
#define BENCH_RESULTS_HEADER_H

#include "bench/results/columns.h"

enum { MAX_FIELDS = 1024 };

typedef struct {
    char separator;
    size_t count;
    const column *at[MAX_FIELDS]; /* NULL where a column is not ours */
} header;

/* Whether the line is a header. Only then is `found` written. */
bool header_find(const char *line, size_t length, header *found);
/* Refuses a header that lacks a required column or has one twice. */
bool header_check(const header *h, error *err);

/* As libcsv calls it. `text` ends with a NUL, unless `length` is 0. */
typedef void (*cell_taker)(void *text, size_t length, void *context);
/* Gives each cell of one line to `take`, forgiving bad quotes. */
void header_split(const char *line, size_t length, char separator, cell_taker take, void *context);

#endif
