#include "bench/results/filter.h"

#include <stdlib.h>

#define EVERY_NAME "all"
enum { MOST_CHOICES = 16 }; /* that a message lists */

typedef enum { BY_DEVICE, BY_KERNEL, BY_RNG, BY_PRECISION, BY_SAMPLER, CRITERION_COUNT } criterion;

static const struct {
    const char *option;
    size_t offset;            /* of its list in a row_filter */
    const char *const *names; /* all that there are, or NULL if users make them up */
} criteria[CRITERION_COUNT] = {
    [BY_DEVICE] = {"--device", offsetof(row_filter, devices), NULL},
    [BY_KERNEL] = {"--kernel", offsetof(row_filter, kernels), kernel_names},
    [BY_RNG] = {"--rng", offsetof(row_filter, rngs), rng_names},
    [BY_PRECISION] = {"--precision", offsetof(row_filter, precisions), precision_names},
    [BY_SAMPLER] = {"--sampler", offsetof(row_filter, samplers), NULL},
};

static const text_list *wanted_names(const row_filter *filter, criterion by) {
    return (const text_list *)((const char *)filter + criteria[by].offset);
}

static const char *name_in_row(const row *r, criterion by) {
    switch (by) {
    case BY_DEVICE: return r->device;
    case BY_KERNEL: return kernel_names[r->kernel];
    case BY_RNG: return rng_names[r->rng];
    case BY_PRECISION: return precision_names[r->precision];
    default: return r->sampler;
    }
}

static bool matches(const row *r, criterion by, const char *name) {
    if (!strcasecmp(name, EVERY_NAME)) return true;
    if (by == BY_DEVICE && !strcasecmp(name, "gpu")) return row_is_gpu(r);
    if (by == BY_SAMPLER) return !strcasecmp(basename(name), r->sampler);
    return !strcasecmp(name, name_in_row(r, by));
}

static bool matches_any(const row *r, criterion by, const text_list *names) {
    for (size_t i = 0; i < names->count; i++)
        if (matches(r, by, names->items[i])) return true;
    return false;
}

bool filter_passes(const row_filter *filter, const row *r) {
    for (criterion by = 0; by < CRITERION_COUNT; by++) {
        const text_list *names = wanted_names(filter, by);
        if (names->count && !matches_any(r, by, names)) return false;
    }
    return true;
}

bool filter_check_names(const row_filter *filter, error *err) {
    for (criterion by = 0; by < CRITERION_COUNT; by++) {
        if (!criteria[by].names) continue;
        const text_list *names = wanted_names(filter, by);
        for (size_t i = 0; i < names->count; i++) {
            if (!strcasecmp(names->items[i], EVERY_NAME)) continue;
            const int index = text_choose(criteria[by].names, names->items[i], err);
            if (index >= 0) continue;
            error_prefix(err, "%s", criteria[by].option);
            return false;
        }
    }
    return true;
}

/* "cpu, gpu:0". The caller frees the result. */
static char *list_choices(const row_list *rows, criterion by) {
    const char *seen[MOST_CHOICES + 1] = {NULL};
    size_t count = 0;
    char *choices = NULL;
    for (size_t i = 0; i < rows->count && count < MOST_CHOICES; i++) {
        const char *name = name_in_row(rows->at[i], by);
        if (text_find(seen, name) >= 0) continue;
        text_append(&choices, "%s%s", count ? ", " : "", name);
        seen[count] = name;
        count++;
    }
    return choices;
}

static bool check_name_matches(const row_list *rows, criterion by, const char *name, error *err) {
    for (size_t i = 0; i < rows->count; i++)
        if (matches(rows->at[i], by, name)) return true;
    char *choices = list_choices(rows, by);
    error_set(err, STATUS_USAGE, "%s: no row has '%.60s'; choose from %s", criteria[by].option, name,
              choices);
    free(choices);
    return false;
}

bool filter_check_matches(const row_filter *filter, const row_list *rows, error *err) {
    for (criterion by = 0; by < CRITERION_COUNT; by++) {
        const text_list *names = wanted_names(filter, by);
        for (size_t i = 0; i < names->count; i++)
            if (!check_name_matches(rows, by, names->items[i], err)) return false;
    }
    for (size_t i = 0; i < rows->count; i++)
        if (filter_passes(filter, rows->at[i])) return true;
    return fail(err, STATUS_USAGE, "no row passes all of the filters together; leave one out");
}
