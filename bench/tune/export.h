/* Gives a program what tuning found: as a C header, as JSON, or as a whole CUDA program. */
#ifndef BENCH_TUNE_EXPORT_H
#define BENCH_TUNE_EXPORT_H

#include "bench/tune/jobs.h"

void export_header(FILE *out, const tuning_list *done);
void export_json(FILE *out, const tuning_list *done);
/* Of the quickest job whose generator is not biased. */
void export_program(FILE *out, const tuning_list *done);

#endif
