#include "bench/results/row.h"

#include "bench/results/columns.h"
#include "bench/text/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const row_status_names[] = {"ok", "skipped", "failed", "wrong", NULL};

row row_blank(void) {
    row r = {0};
    for (const column *c = columns; c->name; c++) column_clear(c, &r);
    r.sampler = BUILT_IN_SAMPLER;
    return r;
}

void row_derive(row *r) {
    r->points_per_thread = r->points / row_streams(r);
    r->pi = NAN;
    r->error_sigmas = NAN;
    if (r->status != ROW_OK) {
        r->points_per_s = NAN;
        r->estimate = NAN;
        r->std_error = NAN;
        r->verified = "";
        return;
    }
    r->points_per_s = (double)r->points / r->time.median;
    if (!row_is_pi(r)) return;
    r->pi = job_estimate(r->hits, r->points);
    r->estimate = r->pi;
    r->std_error = job_standard_error(r->points);
    r->error_sigmas = (r->pi - PI) / r->std_error;
    r->verified = "exact";
}

char *row_describe_model(const row *r) {
    if (row_is_pi(r)) return must(strdup(""));
    char *model = must(strdup(r->sampler));
    if (*r->defines) text_append(&model, " %s", r->defines);
    if (*r->math && !text_equal(r->math, "default")) text_append(&model, ", %s math", r->math);
    return model;
}

bool row_is_pi(const row *r) { return text_equal(r->sampler, BUILT_IN_SAMPLER); }

bool row_is_gpu(const row *r) { return strstr(r->device, "gpu") != NULL; }

bool row_is_throttled(const row *r) { return *r->throttle && !text_equal(r->throttle, "none"); }

double row_whole_rate(const row *r) { return (double)r->points / r->total.median; }

double row_points_per_joule(const row *r) { return (double)r->points / r->energy_j; }

double row_points_per_cycle(const row *r) {
    if (r->multiprocessors == UNKNOWN) return NAN;
    const double clock_hz = 1e6 * r->clock_mhz;
    return r->points_per_s / (clock_hz * (double)r->multiprocessors);
}

shown row_show_launch(const row *r) {
    shown ranks = {""};
    if (r->ranks > 1) ranks = show("%" PRIu64 " ranks, ", r->ranks);
    if (row_is_gpu(r) || r->threads == UNKNOWN)
        return show("%s%" PRIu64 " x %" PRIu64, ranks.text, r->grid, r->block);
    return show("%s%" PRIu64 " thread%s, %.12s", ranks.text, r->threads, r->threads == 1 ? "" : "s", r->isa);
}

shown row_show_notes(const row *r) {
    shown notes = show("%s", r->flags);
    if (row_is_throttled(r)) notes = show("%s%sthrottled: %s", r->flags, *r->flags ? ", " : "", r->throttle);
    text_make_plain(notes.text); /* it may have been cut within a character */
    return notes;
}

int row_order_model(const row *a, const row *b) {
    const config_key first = row_key(a);
    const config_key second = row_key(b);
    return key_order_model(&first, &second);
}

int row_order_job(const row *a, const row *b) {
    const int by_model = row_order_model(a, b);
    if (by_model) return by_model;
    const int by_hash = text_order(a->sampler_hash, b->sampler_hash);
    if (by_hash) return by_hash;
    const job first = row_job(a);
    const job second = row_job(b);
    return job_order(&first, &second);
}

int row_order_workload(const row *a, const row *b) {
    const config_key first = row_key(a);
    const config_key second = row_key(b);
    return key_order_workload(&first, &second);
}

int row_order_setup(const row *a, const row *b) {
    const config_key first = row_key(a);
    const config_key second = row_key(b);
    return key_order_setup(&first, &second);
}

int row_order_configuration(const row *a, const row *b) {
    const config_key first = row_key(a);
    const config_key second = row_key(b);
    return key_order_configuration(&first, &second);
}

int row_order_launch(const row *a, const row *b) {
    const int by_block = order_of(a->block, b->block);
    return by_block ? by_block : order_of(a->grid, b->grid);
}

void row_list_add(row_list *list, const row *r) {
    list->at = grow(list->at, list->count, sizeof(const row *));
    list->at[list->count] = r;
    list->count++;
}

static int compare_listed(const void *a, const void *b, void *context) {
    const row *first = *(const row *const *)a;
    const row *second = *(const row *const *)b;
    const row_order order = *(row_order *)context;
    const int result = order(first, second);
    return result ? result : order_of((uintptr_t)first, (uintptr_t)second);
}

void row_list_sort(row_list *list, row_order order) {
    if (list->count) qsort_r(list->at, list->count, sizeof(const row *), compare_listed, &order);
}

row_list row_list_take_group(row_list *rest, row_order order) {
    row_list group = {rest->at, 1};
    while (group.count < rest->count && order(group.at[0], group.at[group.count]) == 0) group.count++;
    rest->at += group.count;
    rest->count -= group.count;
    return group;
}

typedef enum { START_OF_EQUALS, END_OF_EQUALS } boundary;

/* Where, in a sorted list, the rows that equal `key` start or end. */
static size_t find_boundary(const row_list *list, const row *key, row_order order, boundary which) {
    size_t low = 0;
    size_t high = list->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        const int result = order(list->at[middle], key);
        const bool before_boundary = which == START_OF_EQUALS ? result < 0 : result <= 0;
        if (before_boundary)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

row_list row_list_find(const row_list *list, const row *key, row_order order) {
    const size_t start = find_boundary(list, key, order, START_OF_EQUALS);
    const size_t end = find_boundary(list, key, order, END_OF_EQUALS);
    if (start == end) return (row_list){0};
    return (row_list){list->at + start, end - start};
}

static const row *fastest_of(const row_list *rows) {
    const row *fastest = rows->at[0];
    for (size_t i = 1; i < rows->count; i++)
        if (rows->at[i]->points_per_s > fastest->points_per_s) fastest = rows->at[i];
    return fastest;
}

void row_list_keep_fastest(row_list *list, row_order order) {
    row_list_sort(list, order);
    row_list rest = *list;
    size_t kept = 0;
    while (rest.count) {
        const row_list group = row_list_take_group(&rest, order);
        list->at[kept] = fastest_of(&group);
        kept++;
    }
    list->count = kept;
}
