#include "bench/sampler/load.h"

#include "bench/sampler/build_cache.h"
#include "bench/sampler/cpu_code.h"
#include "bench/sampler/gpu_code.h"
#include "bench/sampler/outline.h"
#include "bench/sampler/profile.h"
#include "bench/sampler/source.h"

#include <stdlib.h>

static const sampler_compiler compiler = {cpu_code_compile, gpu_code_compile};

user_sampler *sampler_adopt(const sampler_facts *facts, char *text) {
    user_sampler *s = allocate(1, sizeof *s);
    *s = (user_sampler){*facts, text, &compiler, build_cache_new()};
    return s;
}

void sampler_free(user_sampler *s) {
    if (!s) return;
    build_cache_free(s->builds);
    free(s->text);
    free(s);
}

static bool find_form(user_sampler *s, error *err) {
    if (outline_defines_function(s->text, "sample")) return true;
    s->facts.in_steps =
        outline_defines_function(s->text, "start") && outline_defines_function(s->text, "step");
    if (s->facts.in_steps) return true;
    return fail(
        err, STATUS_USAGE,
        "it defines no function `real sample(rng *r)`, nor both `start` and `step`; pibench help sampler "
        "shows the form");
}

/* The definitions stand first in the text, one to a line, and a use is looked for after that line. */
static void notice_unused_definitions(const user_sampler *s, const text_list *defines, console *notices) {
    for (size_t i = 0; i < defines->count; i++) {
        char *name = must(strndup(defines->items[i], strcspn(defines->items[i], "=")));
        char *definition = text_format("#define %s ", name);
        if (!outline_uses_word(strstr(s->text, definition) + strlen(definition), name))
            console_notice(notices, "%s does not mention %s, so --define %s may be misspelt", s->facts.name,
                           name, name);
        free(definition);
        free(name);
    }
}

/* A trial gives both precisions the same numbers, so either tells the default size. */
static bool make_profiles(user_sampler *s, const sampler_settings *settings, console *notices, error *err) {
    for (precision_id precision = 0; precision < PRECISION_COUNT; precision++) {
        if (!settings->precisions[precision]) continue;
        if (!sampler_make_profile(s, precision, notices, err)) return false;
        if (!s->facts.default_points)
            s->facts.default_points = sampler_default_points(&s->facts.profiles[precision]);
    }
    return true;
}

user_sampler *sampler_read(const char *path, const sampler_settings *settings, console *notices, error *err) {
    user_sampler *s = sampler_adopt(&(sampler_facts){.timeout_s = settings->timeout_s}, NULL);
    if (source_read(s, path, settings->defines, err)) {
        notice_unused_definitions(s, settings->defines, notices);
        if (find_form(s, err) && make_profiles(s, settings, notices, err)) return s;
        if (err->status != STATUS_STOPPED) error_prefix(err, "%.300s", path);
    }
    sampler_free(s);
    return NULL;
}
