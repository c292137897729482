/* Whether a row that has been read makes sense. The messages name neither the file nor the row. */
#ifndef BENCH_RESULTS_VALIDATE_H
#define BENCH_RESULTS_VALIDATE_H

#include "bench/results/row.h"

#define MISREAD_DECIMALS                                                                                     \
    "a spreadsheet set to another language may have taken decimal points for thousands separators; "         \
    "use the original file, or import it with the language set to English"

/* Refuses a format from a later release. A row whose format is not known yet passes. */
bool validate_format(const row *r, error *err);

/* Refuses a row that lacks what its format and status need, or whose cells contradict each other. Rounding
 * is no contradiction. `points_per_s` is still as the file has it. */
bool validate_row(const row *r, error *err);

#endif
