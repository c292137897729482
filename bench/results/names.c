#include "bench/results/names.h"

#include <stdlib.h>

enum { UUID_SHOWN = 12 }; /* "GPU-" and the first group of digits */

typedef struct {
    char *text;
    const row *sample; /* any row of what is named */
} draft_name;

/* What can be added to names that are equal, from the most helpful to the last resort. */
typedef enum { DETAIL_DEVICE_NAME, DETAIL_BUS_ID, DETAIL_UUID, DETAIL_NUMBER } name_detail;

static shown show_detail(const draft_name *name, name_detail detail, size_t place) {
    switch (detail) {
    case DETAIL_DEVICE_NAME: return show("%s", name->sample->device_name);
    case DETAIL_BUS_ID: return show("%s", name->sample->bus_id);
    case DETAIL_UUID: return show("%.*s", UUID_SHOWN, name->sample->uuid);
    default: return show("%zu", place + 1);
    }
}

/* A detail that all of the group have in common would not tell them apart, and is left out. */
static void add_detail(draft_name *const *group, size_t count, name_detail detail) {
    const shown first = show_detail(group[0], detail, 0);
    bool differs = false;
    for (size_t i = 1; i < count; i++)
        if (!text_equal(show_detail(group[i], detail, i).text, first.text)) differs = true;
    if (!differs) return;
    for (size_t i = 0; i < count; i++) {
        shown added = show_detail(group[i], detail, i);
        text_make_plain(added.text); /* it may have been cut within a character */
        if (*added.text) text_append(&group[i]->text, " (%s)", added.text);
    }
}

static int compare_drafts(const void *a, const void *b) {
    const draft_name *first = *(draft_name *const *)a;
    const draft_name *second = *(draft_name *const *)b;
    const int by_text = strcmp(first->text, second->text);
    return by_text ? by_text : order_of((uintptr_t)first, (uintptr_t)second);
}

/* Adds the detail to each group of equal names. Returns whether there was such a group. */
static bool tell_apart(draft_name **names, size_t count, name_detail detail) {
    qsort(names, count, sizeof(draft_name *), compare_drafts);
    bool found_equal = false;
    size_t start = 0;
    while (start < count) {
        size_t end = start + 1;
        while (end < count && text_equal(names[end]->text, names[start]->text)) end++;
        if (end - start > 1) {
            add_detail(names + start, end - start, detail);
            found_equal = true;
        }
        start = end;
    }
    return found_equal;
}

/* Drafts with no text are passed over. */
static void make_unique(draft_name *drafts, size_t count) {
    draft_name **names = allocate(count, sizeof(draft_name *));
    size_t named = 0;
    for (size_t i = 0; i < count; i++) {
        if (!drafts[i].text) continue;
        names[named] = &drafts[i];
        named++;
    }
    name_detail detail = DETAIL_DEVICE_NAME;
    bool were_equal = true;
    while (were_equal) {
        were_equal = tell_apart(names, named, detail);
        if (detail < DETAIL_NUMBER) detail++;
    }
    free(names);
}

static char *draft_device_name(const dataset *d, const source *s) {
    char *name = NULL;
    if (d->machine_count > 1) text_append(&name, "%s ", s->label);
    if (*s->first->host) text_append(&name, "%s ", s->first->host);
    text_append(&name, "%s", s->first->device);
    return name;
}

static void name_devices(dataset *d) {
    draft_name *drafts = allocate(d->device_count, sizeof *drafts);
    for (size_t i = 0; i < d->source_count; i++) {
        const source *s = &d->sources[i];
        draft_name *draft = &drafts[s->device_index];
        if (!draft->text) *draft = (draft_name){draft_device_name(d, s), s->first};
    }
    make_unique(drafts, d->device_count);
    for (size_t i = 0; i < d->source_count; i++)
        d->sources[i].device = drafts[d->sources[i].device_index].text;
    for (size_t i = 0; i < d->device_count; i++) text_list_add(&d->texts, drafts[i].text);
    free(drafts);
}

static bool has_several_models(const dataset *d) {
    for (size_t i = 1; i < d->source_count; i++)
        if (row_order_model(d->sources[0].first, d->sources[i].first) != 0) return true;
    return false;
}

void names_give(dataset *d) {
    name_devices(d);
    const bool with_model = has_several_models(d);
    draft_name *drafts = allocate(d->source_count, sizeof *drafts);
    for (size_t i = 0; i < d->source_count; i++) {
        const source *s = &d->sources[i];
        drafts[i] = (draft_name){must(strdup(s->device)), s->first};
        if (with_model) text_append(&drafts[i].text, " %s", *s->model ? s->model : BUILT_IN_SAMPLER);
    }
    make_unique(drafts, d->source_count);
    for (size_t i = 0; i < d->source_count; i++)
        d->sources[i].name = text_list_add(&d->texts, drafts[i].text);
    free(drafts);
}
