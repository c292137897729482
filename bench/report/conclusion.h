/* What to use for one sampler and job size, in plain sentences. Reports and pibench tune end with them. */
#ifndef BENCH_REPORT_CONCLUSION_H
#define BENCH_REPORT_CONCLUSION_H

#include "bench/results/objective.h"
#include "bench/results/row.h"
#include "bench/text/page.h"

/* Says which generator and launch finish the whole job soonest, what float and fast math save and whether
 * they move the estimate, and what the kernel needs of the card. It says only what the rows show.
 *
 * The rows are ok, and of one device, kernel, sampler, set of definitions and job size. Their generators,
 * precisions, math modes and launches may differ. A row whose experiment has the word "best" is preferred. */
void conclusion_write(const page *p, const row_list *ok_rows);
/* The same, by either objective. */
void conclusion_write_by(const page *p, const row_list *ok_rows, objective_id objective);

/* The row that the conclusion recommends first: in float and under default math, where there are such rows.
 * NULL if there are no rows. */
const row *conclusion_choice(const row_list *ok_rows, objective_id objective);

/* Parts of the conclusion, for a shorter answer. These need at least one row. */

/* If two generators agree on a sampler's estimate and the third does not, a row of that one; otherwise NULL.
 * It is never the choice. */
const row *conclusion_biased_row(const row_list *ok_rows, objective_id objective, int precision);
/* A paragraph for each such generator. */
void conclusion_write_bias(const page *p, const row_list *ok_rows, objective_id objective);
/* Adds a sentence if the choice is the only launch that was measured. */
void conclusion_say_only_launch(char **text, const row_list *ok_rows, objective_id objective);

#endif
