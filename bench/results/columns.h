/* The one table of columns, behind the header, the writer, the reader and JSON. */
#ifndef BENCH_RESULTS_COLUMNS_H
#define BENCH_RESULTS_COLUMNS_H

#include "bench/results/row.h"
#include "bench/text/number.h"

#include <stdio.h>

typedef enum {
    CELL_TEXT,
    CELL_NAME,     /* one of a list, held as its index */
    CELL_SEED,     /* a count that is written in hexadecimal, and is never unknown */
    CELL_COUNT,    /* exact */
    CELL_REAL,     /* a measurement: from 0 up, and good to a few digits */
    CELL_ESTIMATE, /* a sampler's result: of any sign and size, and written to the last bit */
} cell_type;

typedef enum {
    COLUMN_OPTIONAL,
    COLUMN_REQUIRED,    /* in the header */
    COLUMN_FILLED,      /* in every row too */
    COLUMN_DERIVED,     /* computed again on reading, so what a spreadsheet did to it cannot matter */
    COLUMN_CROSS_CHECK, /* the same, but first set against the cells that it came from */
} column_role;

/* Files from before there were samplers are narrow. */
typedef enum { COLUMNS_NARROW, COLUMNS_ALL } column_set;

typedef struct {
    const char *name;
    size_t offset; /* of its field in a row */
    cell_type type;
    column_role role;
    const char *const *names; /* of CELL_NAME */
    column_set first_in;
} column;

/* Ends with a NULL name. */
extern const column columns[];

INLINE void *column_cell(const column *c, const row *r) { return (char *)r + c->offset; }
/* Makes the cell unknown, if its type can be. */
void column_clear(const column *c, row *r);

/* Each writes one line. */
void columns_write_header(FILE *out);
void columns_write_row(FILE *out, const row *r);
void columns_write_header_of(FILE *out, column_set set);
void columns_write_row_of(FILE *out, const row *r, column_set set);
/* An object with no line break, whose keys are the columns. `extra` is more members, with a comma after. */
void columns_write_json(FILE *out, const row *r, const char *extra);

#endif
