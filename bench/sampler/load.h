/* Makes a user's file into a sampler that the back ends can run. */
#ifndef BENCH_SAMPLER_LOAD_H
#define BENCH_SAMPLER_LOAD_H

#include "bench/text/console.h"
#include "bench/text/text.h"
#include "core/sampler.h"

typedef struct {
    const text_list *defines;
    double timeout_s;
    bool precisions[PRECISION_COUNT]; /* those that it will run in; at least one */
} sampler_settings;

/* Reads, compiles and tries the file. Returns NULL on failure. */
user_sampler *sampler_read(const char *path, const sampler_settings *settings, console *notices, error *err);
/* One that another rank has read. It takes the text over. */
user_sampler *sampler_adopt(const sampler_facts *facts, char *text);
/* It takes NULL. */
void sampler_free(user_sampler *s);

#endif
