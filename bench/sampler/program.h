/* The text that is compiled for a sampler: settings, parts of code/ and core/, and the user's own text. */
#ifndef BENCH_SAMPLER_PROGRAM_H
#define BENCH_SAMPLER_PROGRAM_H

#include "bench/sampler/math_library.h"
#include "bench/text/text.h"
#include "core/backend.h"

typedef struct {
    FILE *out;
    char *text;
    size_t size;
    bool standard_headers; /* the compiler has C's */
    text_list added;       /* the paths of the parts so far */
} program;

void program_start(program *p, bool standard_headers);
/* Returns the text, which the caller frees. */
char *program_finish(program *p);

/* Defines PIBENCH_NAME. */
void program_set(program *p, const char *name, uint32_t value);
/* The settings for a job's generator and precision. */
void program_set_generator(program *p, const job *j);
/* Those, and the rest that the parts in code/ need to know of a sampler's job. */
void program_set_job(program *p, const job *j);

/* Adds a file of bench/sampler/code/, and those of the project that it includes, each only once. */
void program_add(program *p, const char *name);
/* The same for any built-in file. */
void program_add_path(program *p, const char *path);
/* The math macros and the user's text. Only parts whose every name has a prefix may follow. */
void program_add_sampler(program *p, const job *j, math_target target);
/* The same with an edited copy of the text. */
void program_add_sampler_text(program *p, const job *j, const char *text, math_target target);

#endif
