#include "bench/sampler/build_cache.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>

typedef struct {
    config config;
    int architecture;
    build build;
} entry;

struct build_cache {
    pthread_mutex_t lock;
    entry *entries;
    size_t count;
};

struct build_cache *build_cache_new(void) {
    struct build_cache *cache = allocate(1, sizeof *cache);
    pthread_mutex_init(&cache->lock, NULL);
    return cache;
}

void build_cache_free(struct build_cache *cache) {
    for (size_t i = 0; i < cache->count; i++) {
        const build *b = &cache->entries[i].build;
        if (b->library) dlclose(b->library);
        free(b->image);
    }
    pthread_mutex_destroy(&cache->lock);
    free(cache->entries);
    free(cache);
}

bool build_cache_find(const config *c, int architecture, build *found) {
    struct build_cache *cache = c->job.sampler->builds;
    bool present = false;
    pthread_mutex_lock(&cache->lock);
    for (size_t i = 0; i < cache->count && !present; i++) {
        const entry *e = &cache->entries[i];
        present = e->architecture == architecture && config_same_code(&e->config, c);
        if (present) *found = e->build;
    }
    pthread_mutex_unlock(&cache->lock);
    return present;
}

void build_cache_add(const config *c, int architecture, const build *made) {
    struct build_cache *cache = c->job.sampler->builds;
    pthread_mutex_lock(&cache->lock);
    cache->entries = grow(cache->entries, cache->count, sizeof *cache->entries);
    cache->entries[cache->count] = (entry){*c, architecture, *made};
    cache->count++;
    pthread_mutex_unlock(&cache->lock);
}
