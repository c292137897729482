/* A comparison as one CSV table. docs/comparing.md describes its kinds and columns. */
#ifndef BENCH_COMPARE_SPREADSHEET_H
#define BENCH_COMPARE_SPREADSHEET_H

#include "bench/compare/changes.h"
#include "bench/compare/prices.h"

void spreadsheet_write(FILE *out, const changes *c, const price_list *prices, bool unmatched);

#endif
