/* A row while it is being read, cell by cell. A fault is kept until the row ends, because the rest of the
 * row may show a better cause: that it is cut off, or of a later format. */
#ifndef BENCH_RESULTS_DRAFT_H
#define BENCH_RESULTS_DRAFT_H

#include "bench/results/cell.h"
#include "bench/results/header.h"
#include "bench/results/reader.h"

#define JOINING_ADVICE "end each file with a line break before joining it to another"

typedef struct {
    results *into; /* which owns the texts */
    row blank;
    /* These hold from one header to the next. */
    header header; /* empty until one is found */
    notation notation;
    bool mixed_marks;      /* there are both decimal points and decimal commas */
    error doubtful_number; /* the first that cannot be trusted if so */
    /* The rest is of one row. */
    row row;
    size_t cells, filled_cells;
    bool has_value[MAX_FIELDS];
    error bad_cell; /* the first */
} row_draft;

/* Call this once `header` has been set anew. */
void draft_start_table(row_draft *draft);
void draft_start(row_draft *draft);
/* Learns the file's decimal mark from the row's line, if it shows one. The counts early in a row may need it.
 */
void draft_look_ahead(row_draft *draft, const char *line, size_t length);
void draft_take_cell(row_draft *draft, const char *text, size_t length);
/* Checks the row, and adds it to the results. `unended` says that no line break follows it. */
bool draft_finish(row_draft *draft, bool unended, error *err);

#endif
