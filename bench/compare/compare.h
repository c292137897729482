/* Sets every device of the later machines against the first machine's. */
#ifndef BENCH_COMPARE_COMPARE_H
#define BENCH_COMPARE_COMPARE_H

#include "bench/results/dataset.h"
#include "bench/text/page.h"

typedef struct {
    const double *prices; /* for each machine; NAN where there is none */
    double slower_limit;  /* as a fraction, or NAN */
    bool all, unmatched;
} compare_request;

/* Fails with STATUS_SLOW past the limit, with STATUS_FAILED if there is a limit and a GPU has gone, and with
 * STATUS_USAGE if a machine has nothing in common. */
bool compare_write(const page *p, const dataset *d, const compare_request *request, error *err);

#endif
