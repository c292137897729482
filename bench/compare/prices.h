/* Reads --price against a dataset. */
#ifndef BENCH_COMPARE_PRICES_H
#define BENCH_COMPARE_PRICES_H

#include "bench/results/dataset.h"

/* Start it zeroed, which means no prices, and free it whatever the outcome. */
typedef struct {
    const source *sources;
    double *of_source;
} price_list;

/* Each text is LABEL=N, the price of one of that machine's cards. It is the price of a team or a CPU
 * only where the machine's file has no single card. */
bool prices_parse(price_list *prices, const dataset *d, const text_list *texts, error *err);
void prices_free(price_list *prices);

/* Whether any were given. `prices` may be NULL, here and below. */
bool prices_given(const price_list *prices);
/* NAN if the source has none. */
double prices_of(const price_list *prices, const source *s);

#endif
