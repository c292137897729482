#include "bench/compare/differences.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_VALUES = 4 }; /* of one fact in one run; a resumed sweep may have several */

typedef enum {
    FACT_NAME,
    FACT_DRIVER,
    FACT_TOOLKIT,
    FACT_VERSION,
    FACT_COMPILER,
    FACT_POWER_LIMIT,
    FACT_MULTIPROCESSORS,
    FACT_THREADS, /* from here on, they are chosen for each row */
    FACT_RANKS,
    FACT_ISA,
    FACT_COUNT
} fact;

static const char *const fact_names[FACT_COUNT] = {
    "hardware",    "driver",          "toolkit", "pibench version", "compiler",
    "power limit", "multiprocessors", "threads", "ranks",           "instruction set"};

static shown show_known(uint64_t count) { return count == UNKNOWN ? (shown){""} : show_count(count); }

/* NULL for a fact that is a number. */
static const char *text_of(const row *r, fact which) {
    switch (which) {
    case FACT_NAME: return r->device_name;
    case FACT_DRIVER: return r->driver;
    case FACT_TOOLKIT: return r->toolkit;
    case FACT_VERSION: return r->version;
    case FACT_COMPILER: return r->compiler;
    case FACT_ISA: return r->isa;
    default: return NULL;
    }
}

/* "" if the row does not say. The caller frees the result. */
static char *describe(const row *r, fact which) {
    switch (which) {
    case FACT_POWER_LIMIT: return must(strdup(show_unit(r->power_limit_w, " W").text));
    case FACT_MULTIPROCESSORS: return must(strdup(show_known(r->multiprocessors).text));
    case FACT_THREADS: return must(strdup(show_known(r->threads).text));
    case FACT_RANKS: return must(strdup(show_known(r->ranks).text));
    default: return must(strdup(text_of(r, which)));
    }
}

static bool same_fact(const row *a, const row *b, fact which) {
    if (which == FACT_MULTIPROCESSORS) return a->multiprocessors == b->multiprocessors;
    if (which == FACT_POWER_LIMIT)
        return a->power_limit_w == b->power_limit_w || (isnan(a->power_limit_w) && isnan(b->power_limit_w));
    return text_equal(text_of(a, which), text_of(b, which));
}

/* Each value that the source's rows have, with "and" between. The caller frees the result. */
static char *describe_all(const source *s, fact which) {
    const row *seen[MOST_VALUES];
    size_t count = 0;
    char *values = must(strdup(""));
    for (size_t i = 0; i < s->rows.count && count < MOST_VALUES; i++) {
        const row *r = s->rows.at[i];
        bool is_new = true;
        for (size_t k = 0; k < count && is_new; k++) is_new = !same_fact(seen[k], r, which);
        if (!is_new) continue;
        seen[count] = r;
        count++;
        char *value = describe(r, which);
        if (*value) text_append(&values, "%s%s", *values ? " and " : "", value);
        free(value);
    }
    return values;
}

static machine_difference *find_equal(changes *c, const machine_difference *wanted) {
    for (size_t i = c->difference_count; i > 0; i--) {
        machine_difference *known = &c->differences[i - 1];
        if (known->first->machine != wanted->first->machine) break;
        if (known->what == wanted->what && text_equal(known->before, wanted->before) &&
            text_equal(known->after, wanted->after))
            return known;
    }
    return NULL;
}

/* Takes the two texts over. */
static void note(changes *c, const source *later, fact which, char *before, char *after) {
    const machine_difference found = {fact_names[which], before, after, later, 1};
    const bool differs = *before && *after && !text_equal(before, after);
    machine_difference *known = differs ? find_equal(c, &found) : NULL;
    if (differs && !known) {
        c->differences = grow(c->differences, c->difference_count, sizeof *c->differences);
        c->differences[c->difference_count] = found;
        c->difference_count++;
        return;
    }
    if (known) known->device_count++;
    free(before);
    free(after);
}

/* Resources come from rows that were compared, so that a sweep's own axes do not look like a change. */
static const match *find_changed_resources(const device_change *device) {
    for (size_t i = 0; i < device->work_count; i++) {
        const match_list matches = changes_judged_matches(&device->work[i]);
        for (size_t k = 0; k < matches.count; k++)
            if (match_order_resources(matches.at[k].base, matches.at[k].other) != 0) return &matches.at[k];
    }
    return NULL;
}

void differences_find(changes *c) {
    bool *done = allocate(c->data->device_count, sizeof *done); /* a device comes once for each model */
    for (size_t i = 0; i < c->device_count; i++) {
        const device_change *device = &c->devices[i];
        if (done[device->other->device_index] || device->base->gpu != device->other->gpu) continue;
        done[device->other->device_index] = true;
        for (fact which = 0; which < FACT_THREADS; which++)
            note(c, device->other, which, describe_all(device->base, which),
                 describe_all(device->other, which));
        const match *changed = find_changed_resources(device);
        for (fact which = FACT_THREADS; changed && which < FACT_COUNT; which++)
            note(c, device->other, which, describe(changed->base, which), describe(changed->other, which));
    }
    free(done);
}
