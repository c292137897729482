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
    if (*r->math && strcmp(r->math, "default") != 0) text_append(&model, ", %s math", r->math);
    return model;
}

bool row_is_pi(const row *r) { return !strcmp(r->sampler, BUILT_IN_SAMPLER); }
bool row_is_gpu(const row *r) { return strstr(r->device, "gpu"); }
bool row_is_throttled(const row *r) { return *r->throttle && strcmp(r->throttle, "none") != 0; }
double row_whole_rate(const row *r) { return (double)r->points / r->total.median; }
double row_points_per_joule(const row *r) { return (double)r->points / r->energy_j; }

double row_points_per_cycle(const row *r) {
    return r->multiprocessors == UNKNOWN
               ? NAN
               : r->points_per_s / (1e6 * r->clock_mhz * (double)r->multiprocessors);
}

shown row_show_launch(const row *r) {
    const shown ranks = r->ranks > 1 ? show("%" PRIu64 " ranks, ", r->ranks) : (shown){""};
    if (row_is_gpu(r) || r->threads == UNKNOWN)
        return show("%s%" PRIu64 " x %" PRIu64, ranks.text, r->grid, r->block);
    return show("%s%" PRIu64 " thread%s, %.12s", ranks.text, r->threads, r->threads == 1 ? "" : "s", r->isa);
}

shown row_show_notes(const row *r) {
    shown s = row_is_throttled(r) ? show("%s%sthrottled: %s", r->flags, *r->flags ? ", " : "", r->throttle)
                                  : show("%s", r->flags);
    text_make_plain(s.text);
    return s;
}

int row_order_model(const row *a, const row *b) {
    const config_key first = row_key(a), second = row_key(b);
    return key_order_model(&first, &second);
}

int row_order_job(const row *a, const row *b) {
    const int by_model = row_order_model(a, b);
    if (by_model) return by_model;
    const int by_hash = text_order(a->sampler_hash, b->sampler_hash);
    if (by_hash) return by_hash;
    const job first = row_job(a), second = row_job(b);
    return job_order(&first, &second);
}

int row_order_workload(const row *a, const row *b) {
    const config_key first = row_key(a), second = row_key(b);
    return key_order_workload(&first, &second);
}

int row_order_setup(const row *a, const row *b) {
    const config_key first = row_key(a), second = row_key(b);
    return key_order_setup(&first, &second);
}

int row_order_configuration(const row *a, const row *b) {
    const config_key first = row_key(a), second = row_key(b);
    return key_order_configuration(&first, &second);
}

void row_list_add(row_list *list, const row *r) {
    list->at = grow(list->at, list->count, sizeof(const row *));
    list->at[list->count++] = r;
}

static int compare_listed(const void *a, const void *b, void *order) {
    const row *first = *(const row *const *)a, *second = *(const row *const *)b;
    const int result = (*(row_order *)order)(first, second);
    return result ? result : order_of((uintptr_t)first, (uintptr_t)second);
}

void row_list_sort(row_list *list, row_order order) {
    if (list->count) qsort_r(list->at, list->count, sizeof(const row *), compare_listed, &order);
}

row_list row_list_take_group(row_list *rest, row_order order) {
    row_list group = {rest->at, 1};
    while (group.count < rest->count && !order(group.at[0], group.at[group.count])) group.count++;
    *rest = (row_list){rest->at + group.count, rest->count - group.count};
    return group;
}

/* How many rows come before `key`; with `ties` 1, those equal to it too. */
static size_t rows_before(const row_list *list, const row *key, row_order order, int ties) {
    size_t low = 0;
    for (size_t high = list->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (order(list->at[middle], key) < ties)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

row_list row_list_find(const row_list *list, const row *key, row_order order) {
    const size_t from = rows_before(list, key, order, 0), count = rows_before(list, key, order, 1) - from;
    return (row_list){count ? list->at + from : NULL, count};
}

void row_list_keep_fastest(row_list *list, row_order order) {
    row_list_sort(list, order);
    row_list rest = *list;
    for (list->count = 0; rest.count;) {
        const row_list group = row_list_take_group(&rest, order);
        const row *fastest = group.at[0];
        for (size_t i = 1; i < group.count; i++)
            if (group.at[i]->points_per_s > fastest->points_per_s) fastest = group.at[i];
        list->at[list->count++] = fastest;
    }
}

int row_order_launch(const row *a, const row *b) {
    return a->block == b->block ? order_of(a->grid, b->grid) : order_of(a->block, b->block);
}
