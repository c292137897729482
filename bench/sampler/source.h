/* Turns a sampler's file into one text, which can be hashed, sent to other ranks and compiled anywhere. */
#ifndef BENCH_SAMPLER_SOURCE_H
#define BENCH_SAMPLER_SOURCE_H

#include "bench/text/text.h"
#include "core/sampler.h"

/* The file in which a compiler takes the definitions to stand. */
#define SOURCE_OF_DEFINITIONS "--define"

/* Fills in the sampler's name, definitions, hash and text. `defines` are NAME or NAME=VALUE. */
bool source_read(user_sampler *s, const char *path, const text_list *defines, error *err);

/* If the line includes a file between `open` and its closing mark, returns that name, which the caller frees.
 * Otherwise NULL. */
char *source_included_name(const char *line, char open);

/* Whether some line of the text matches an extended regular expression. */
bool source_has_match(const char *text, const char *pattern);
/* Continues an FNV-1a hash. */
uint64_t source_hash(uint64_t hash, const void *bytes, size_t count);

#endif
