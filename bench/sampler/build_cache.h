/* The code that has been compiled for one sampler. Any thread may use it. */
#ifndef BENCH_SAMPLER_BUILD_CACHE_H
#define BENCH_SAMPLER_BUILD_CACHE_H

#include "core/backend.h"

typedef struct {
    void *library;                   /* for the CPU, from dlopen */
    char *image;                     /* for a GPU */
    uint32_t registers, spill_bytes; /* of the sampler's kernel */
} build;

struct build_cache *build_cache_new(void);
void build_cache_free(struct build_cache *cache);

/* `architecture` is a GPU's, or 0 for the CPU. The configuration has only what bears on the code filled in
 * beside its job. */
bool build_cache_find(const config *c, int architecture, build *found);
/* Takes the build over. */
void build_cache_add(const config *c, int architecture, const build *made);

#endif
