/* The one table of columns, behind the header, the writer, the reader and JSON. */
#ifndef BENCH_RESULTS_COLUMNS_H
#define BENCH_RESULTS_COLUMNS_H

#include "bench/results/row.h"
#include "bench/text/number.h"

#include <stdio.h>

typedef enum { CELL_TEXT, CELL_NAME, CELL_SEED, CELL_COUNT, CELL_REAL, CELL_ESTIMATE } cell_type;
typedef enum {
    COLUMN_OPTIONAL,
    COLUMN_REQUIRED, /* in the header */
    COLUMN_FILLED,   /* in every row too */
    COLUMN_DERIVED,  /* computed again on reading, so what a spreadsheet did to it cannot matter */
} column_role;

typedef struct {
    const char *name;
    cell_type type;
    column_role role;
    size_t offset;
    const char *const *names; /* of CELL_NAME */
} column;

/* Ends with a NULL name. */
extern const column columns[];

INLINE void *column_cell(const column *c, const row *r) { return (char *)r + c->offset; }
void column_clear(const column *c, row *r);

/* Each writes one line. */
void columns_write_header(FILE *out);
void columns_write_row(FILE *out, const row *r);
/* An object with no line break, whose keys are the columns. `extra` is more members, with a comma after. */
void columns_write_json(FILE *out, const row *r, const char *extra);

#endif
