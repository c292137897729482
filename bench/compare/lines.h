/* The lines of a comparison. For people they make several tables, and as CSV one. */
#ifndef BENCH_COMPARE_LINES_H
#define BENCH_COMPARE_LINES_H

#include "bench/compare/pairing.h"
#include "bench/text/page.h"

typedef struct {
    const page *page;
    const double *prices;
    const pairing *pairing; /* that the next lines belong to */
    table table;
} ledger;

ledger ledger_new(const page *p, const double *prices);
/* `kind` names the sort of line in CSV. */
void ledger_add_match(ledger *l, const char *kind, match m, interval ratio);
void ledger_add_mean(ledger *l, const match_list *of, int rng, interval ratio);
void ledger_add_unmatched(ledger *l, const row *w, bool of_base);
/* Writes the caption and the lines added since the last one. */
__attribute__((format(printf, 2, 3))) void ledger_flush(ledger *l, const char *format, ...);
void ledger_finish(ledger *l);

#endif
