/* Makes a program's text fit to read, by settling the conditions that pibench's own settings decide. */
#ifndef BENCH_SAMPLER_TRIM_H
#define BENCH_SAMPLER_TRIM_H

#include <stdio.h>

/* Writes the text without its #line marks, the branches that nvcc would skip, and the settings that nothing
 * then uses. Any other condition stays as it is. */
void trim_write(FILE *out, const char *text);

#endif
