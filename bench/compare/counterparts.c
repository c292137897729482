#include "bench/compare/counterparts.h"

#include <math.h>
#include <stdlib.h>

enum { FEWEST_FOR_TYPICAL = 3 }; /* of two devices, neither is the typical one */

void source_set_add(source_set *set, const source *s) {
    set->at = grow(set->at, set->count, sizeof(const source *));
    set->at[set->count] = s;
    set->count++;
}

source_set source_set_of_all(const dataset *d) {
    source_set every = {0};
    for (size_t i = 0; i < d->source_count; i++) source_set_add(&every, &d->sources[i]);
    return every;
}

static double mean_log_rate(const source *s) {
    double sum = 0;
    for (size_t i = 0; i < s->sorted.count; i++) sum += log(s->sorted.at[i]->points_per_s);
    return s->sorted.count ? sum / (double)s->sorted.count : -INFINITY;
}

static int compare_speeds(const void *a, const void *b) {
    const source *first = *(const source *const *)a;
    const source *second = *(const source *const *)b;
    const double first_rate = mean_log_rate(first);
    const double second_rate = mean_log_rate(second);
    if (first_rate == second_rate) return order_of((uintptr_t)first, (uintptr_t)second);
    return first_rate < second_rate ? -1 : 1;
}

void source_set_sort_by_speed(source_set *set) {
    if (set->count) qsort(set->at, set->count, sizeof(const source *), compare_speeds);
}

/* What two devices must share, besides their model and being both GPUs or both CPUs. */
enum { SAME_UUID = 1, SAME_HOST = 2, SAME_BUS_ID = 4, SAME_DEVICE = 8, SAME_NAME = 16 };

/* From the surest sign of being the same device to the weakest. */
static const unsigned likenesses[] = {
    SAME_UUID | SAME_HOST | SAME_BUS_ID | SAME_DEVICE | SAME_NAME,
    SAME_UUID,
    SAME_HOST | SAME_BUS_ID | SAME_DEVICE | SAME_NAME,
    SAME_HOST | SAME_DEVICE | SAME_NAME,
    SAME_DEVICE | SAME_NAME,
    SAME_NAME,
    SAME_DEVICE,
    0,
};

static int order_by_likeness(const source *first, const source *second, unsigned likeness) {
    const row *a = first->first;
    const row *b = second->first;
    int order = row_order_model(a, b);
    if (!order) order = first->gpu - second->gpu;
    if (!order && (likeness & SAME_UUID)) order = strcmp(a->uuid, b->uuid);
    if (!order && (likeness & SAME_HOST)) order = strcmp(a->host, b->host);
    if (!order && (likeness & SAME_BUS_ID)) order = strcmp(a->bus_id, b->bus_id);
    if (!order && (likeness & SAME_DEVICE)) order = strcmp(a->device, b->device);
    if (!order && (likeness & SAME_NAME)) order = strcmp(a->device_name, b->device_name);
    return order;
}

static int compare_likeness(const void *a, const void *b, void *likeness) {
    const source *first = *(const source *const *)a;
    const source *second = *(const source *const *)b;
    const int order = order_by_likeness(first, second, *(unsigned *)likeness);
    return order ? order : order_of((uintptr_t)first, (uintptr_t)second);
}

static void sort_by_likeness(source_set *set, unsigned likeness) {
    if (set->count) qsort_r(set->at, set->count, sizeof(const source *), compare_likeness, &likeness);
}

static source_set sources_of(const dataset *d, size_t machine) {
    source_set set = {0};
    for (size_t i = 0; i < d->source_count; i++)
        if (d->sources[i].machine == machine) source_set_add(&set, &d->sources[i]);
    return set;
}

/* For each source of a dataset, the one that it has been paired with, or NULL. */
typedef struct {
    const source *sources;
    const source **of;
} partners;

static const source **partner_of(const partners *p, const source *s) { return &p->of[s - p->sources]; }

static source_set still_single(const partners *p, const source_set *all, unsigned likeness) {
    source_set single = {0};
    for (size_t i = 0; i < all->count; i++) {
        const source *s = all->at[i];
        const bool lacks_key = likeness == SAME_UUID && !*s->first->uuid;
        if (!*partner_of(p, s) && !lacks_key) source_set_add(&single, s);
    }
    sort_by_likeness(&single, likeness);
    return single;
}

static void pair_alike(partners *p, const source_set *baseline, const source_set *later, unsigned likeness) {
    const source_set bases = still_single(p, baseline, likeness);
    const source_set others = still_single(p, later, likeness);
    size_t base = 0;
    size_t other = 0;
    while (base < bases.count && other < others.count) {
        const int order = order_by_likeness(bases.at[base], others.at[other], likeness);
        if (order == 0) {
            *partner_of(p, bases.at[base]) = others.at[other];
            *partner_of(p, others.at[other]) = bases.at[base];
        }
        if (order <= 0) base++;
        if (order >= 0) other++;
    }
    free(bases.at);
    free(others.at);
}

/* Of each model and name that so many working devices have, the one of middle speed. */
static source_set typical_devices(const source_set *all, size_t fewest) {
    source_set working = {0};
    for (size_t i = 0; i < all->count; i++)
        if (all->at[i]->sorted.count) source_set_add(&working, all->at[i]);
    sort_by_likeness(&working, SAME_NAME);

    source_set typical = {0};
    size_t start = 0;
    while (start < working.count) {
        source_set alike = {working.at + start, 1};
        while (start + alike.count < working.count &&
               order_by_likeness(alike.at[0], alike.at[alike.count], SAME_NAME) == 0)
            alike.count++;
        source_set_sort_by_speed(&alike);
        if (alike.count >= fewest) source_set_add(&typical, alike.at[alike.count / 2]);
        start += alike.count;
    }
    free(working.at);
    return typical;
}

static const source *find_alike(const source_set *set, const source *s, unsigned likeness) {
    for (size_t i = 0; i < set->count; i++)
        if (order_by_likeness(set->at[i], s, likeness) == 0) return set->at[i];
    return NULL;
}

static const source *first_of_model(const source_set *set, const source *s) {
    for (size_t i = 0; i < set->count; i++)
        if (row_order_model(set->at[i]->first, s->first) == 0) return set->at[i];
    return NULL;
}

static const source *most_alike(const source_set *typical, const source *s) {
    const source *found = find_alike(typical, s, SAME_NAME);
    if (!found) found = find_alike(typical, s, 0);
    if (!found) found = first_of_model(typical, s);
    return found;
}

static void add_counterpart(counterpart_list *list, counterpart c) {
    list->at = grow(list->at, list->count, sizeof *list->at);
    list->at[list->count] = c;
    list->count++;
}

static void add_later_machine(counterpart_list *list, const dataset *d, size_t machine,
                              const source_set *baseline, const source_set *typical) {
    const source_set later = sources_of(d, machine);
    partners p = {d->sources, allocate(d->source_count, sizeof(const source *))};
    for (size_t i = 0; i < COUNT_OF(likenesses); i++) pair_alike(&p, baseline, &later, likenesses[i]);

    for (size_t i = 0; i < later.count; i++) {
        const source *other = later.at[i];
        const source *partner = *partner_of(&p, other);
        counterpart c = {partner ? partner : most_alike(typical, other), other, machine, partner != NULL};
        /* A card that was dead in the baseline is held to its healthy peers. */
        const bool was_dead = partner && !partner->sorted.count;
        const source *peer = was_dead ? find_alike(typical, partner, SAME_NAME) : NULL;
        if (peer) c.base = peer;
        add_counterpart(list, c);
    }
    for (size_t i = 0; i < baseline->count; i++)
        if (!*partner_of(&p, baseline->at[i]))
            add_counterpart(list, (counterpart){baseline->at[i], NULL, machine, false});
    free(p.of);
    free(later.at);
}

static void add_only_machine(counterpart_list *list, const source_set *all) {
    const source_set typical = typical_devices(all, FEWEST_FOR_TYPICAL);
    for (size_t i = 0; i < all->count; i++) {
        const source *other = all->at[i];
        const source *base = find_alike(&typical, other, SAME_NAME);
        if (!base) base = first_of_model(all, other);
        if (base != other) add_counterpart(list, (counterpart){base, other, 0, false});
    }
    free(typical.at);
}

counterpart_list counterparts_find(const dataset *d) {
    counterpart_list list = {0};
    const source_set baseline = sources_of(d, 0);
    const source_set typical = typical_devices(&baseline, 1);
    if (d->machine_count == 1) add_only_machine(&list, &baseline);
    for (size_t machine = 1; machine < d->machine_count; machine++)
        add_later_machine(&list, d, machine, &baseline, &typical);
    free(typical.at);
    free(baseline.at);
    return list;
}
