/* Sets every later machine against the first: the answer, then the evidence, then the detail on request. */
#ifndef BENCH_COMPARE_COMPARE_H
#define BENCH_COMPARE_COMPARE_H

#include "bench/compare/prices.h"
#include "bench/text/page.h"

typedef struct {
    const price_list *prices;
    double slower_limit; /* as a fraction, or NAN for no gate */
    bool all, unmatched;
    FILE *notes; /* takes the gate's verdict when the page is CSV */
} compare_request;

/* Fails with STATUS_WRONG for a wrong result, and with STATUS_USAGE if a machine has nothing in common with
 * the first. A gate that does not pass fails with its status and no message, as its verdict has been written.
 */
bool compare_write(const page *p, const dataset *d, const compare_request *request, error *err);

#endif
