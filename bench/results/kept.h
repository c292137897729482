/* Decides what of a results file is kept when more rows are to be written after it. */
#ifndef BENCH_RESULTS_KEPT_H
#define BENCH_RESULTS_KEPT_H

#include "bench/results/columns.h"
#include "bench/results/reader.h"
#include "bench/text/file.h"

typedef struct {
    size_t size;        /* the bytes to keep, from the start of the file */
    bool unended;       /* they end with a whole row that lacks its line break */
    column_set columns; /* that the next row must have */
} kept_part;

/* Keeps all but a last row that is torn or failed, and gives the rows kept to `rows`.
 * Refuses a file whose columns are not as pibench writes them. */
bool kept_find(const char *path, const contents *file, kept_part *kept, results *rows, error *err);

#endif
