/* Turns a sampler's file into one text, which can be hashed, sent to other ranks and compiled anywhere. */
#ifndef BENCH_SAMPLER_SOURCE_H
#define BENCH_SAMPLER_SOURCE_H

#include "bench/text/text.h"
#include "core/sampler.h"

/* Fills in the sampler's name, definitions, hash and text. `defines` are NAME or NAME=VALUE. */
bool source_read(user_sampler *s, const char *path, const text_list *defines, error *err);

/* If the line includes a file between `open` and its closing mark, returns that name, which the caller frees.
 * Otherwise NULL. */
char *source_included_name(const char *line, char open);

#endif
