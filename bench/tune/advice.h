/* Says what a tuning found: to a person, as a C header, or as JSON. */
#ifndef BENCH_TUNE_ADVICE_H
#define BENCH_TUNE_ADVICE_H

#include "bench/text/page.h"
#include "bench/tune/tuner.h"

void advice_write(const page *p, const tuning *t);
void advice_export_c(FILE *out, const tuning *all, size_t count);
void advice_export_json(FILE *out, const tuning *all, size_t count);

#endif
