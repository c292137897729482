#include "bench/report/cluster.h"

#include "bench/compare/wording.h"
#include "bench/report/words.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_HOSTS_NAMED = 6 }; /* in a sentence; the table has all */

/* A file may hold several checks of one device. */
static double mean_rate_of_pair(const source *device, int pair) {
    double log_sum = 0;
    size_t count = 0;
    for (size_t i = 0; i < device->sorted.count; i++) {
        if (row_pair(device->sorted.at[i]) != pair) continue;
        log_sum += log(device->sorted.at[i]->points_per_s);
        count++;
    }
    return count ? exp(log_sum / (double)count) : NAN;
}

static checked_device measure(const source *device) {
    checked_device checked = {device, .health = HEALTH_OK, .rate = NAN, .share = NAN};
    double log_sum = 0;
    for (size_t i = 0; i < device->sorted.count; i++) {
        const row *r = device->sorted.at[i];
        log_sum += log(r->points_per_s);
        checked.pairs |= 1u << row_pair(r);
        if (!text_has_word(r->flags, "slow")) continue;
        checked.health = HEALTH_SLOW;
        checked.telling = r;
    }
    const row *wrong = source_find_status(device, ROW_WRONG);
    const row *failed = device->sorted.count ? source_find_status(device, ROW_FAILED) : device->first;
    if (wrong || failed) {
        checked.health = wrong ? HEALTH_WRONG : HEALTH_FAILED;
        checked.telling = wrong ? wrong : failed;
        return checked;
    }
    for (int pair = 0; pair < PAIR_COUNT; pair++) checked.pair_rates[pair] = mean_rate_of_pair(device, pair);
    checked.rate = exp(log_sum / (double)device->sorted.count);
    return checked;
}

/* Peers are of one model, and ran the same jobs. Those with no rate are peers only of each other. */
static int order_by_peers(const checked_device *a, const checked_device *b) {
    const row *first = a->device->first;
    const row *second = b->device->first;
    int order = order_of(isnan(a->rate) != 0, isnan(b->rate) != 0);
    if (!order) order = text_order(first->device_name, second->device_name);
    if (!order) order = order_of(first->points, second->points);
    if (!order) order = order_of(first->threads, second->threads);
    if (!order) order = order_of(a->pairs, b->pairs);
    return order;
}

static int compare_peers(const void *first, const void *second) { return order_by_peers(first, second); }

static int compare_worst_first(const void *first, const void *second) {
    const checked_device *a = first;
    const checked_device *b = second;
    int order = (int)a->health - (int)b->health;
    if (!order) order = stats_order(a->share, b->share);
    if (!order) order = order_of((uintptr_t)a->device, (uintptr_t)b->device);
    return order;
}

static double typical_rate(const checked_device *peers, size_t count, int pair) {
    double *rates = allocate(count, sizeof *rates);
    for (size_t i = 0; i < count; i++) rates[i] = peers[i].pair_rates[pair];
    const double typical = stats_higher_median(rates, count);
    free(rates);
    return typical;
}

/* Each pair is judged by itself, since a mean would hide one slow pair. */
static void judge_peers(checked_device *peers, size_t count) {
    if (isnan(peers[0].rate)) return;
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
        if (isnan(peers[0].pair_rates[pair])) continue;
        const double typical = typical_rate(peers, count, pair);
        for (size_t i = 0; i < count; i++)
            peers[i].share = fmin(peers[i].share, peers[i].pair_rates[pair] / typical);
    }
    for (size_t i = 0; i < count; i++) {
        peers[i].has_peers = count > 1;
        if (peers[i].share < 1 - CLUSTER_TOLERANCE) peers[i].health = HEALTH_SLOW;
    }
}

cluster cluster_judge(const scope *s) {
    cluster c = {allocate(s->checked.count, sizeof *c.devices), s->checked.count};
    for (size_t i = 0; i < c.count; i++) c.devices[i] = measure(s->checked.at[i]);
    qsort(c.devices, c.count, sizeof *c.devices, compare_peers);
    for (size_t start = 0; start < c.count;) {
        size_t end = start + 1;
        while (end < c.count && order_by_peers(&c.devices[start], &c.devices[end]) == 0) end++;
        judge_peers(c.devices + start, end - start);
        start = end;
    }
    qsort(c.devices, c.count, sizeof *c.devices, compare_worst_first);
    for (size_t i = 0; i < c.count; i++) c.with_health[c.devices[i].health]++;
    return c;
}

const char *cluster_noun(const cluster *c) {
    for (size_t i = 0; i < c->count; i++)
        if (!c->devices[i].device->gpu) return "device";
    return "GPU";
}

static const char *host_of(const checked_device *checked) {
    const source *device = checked->device;
    return *device->first->host ? device->first->host : device->label;
}

char *cluster_place(const checked_device *checked) {
    const row *r = checked->device->first;
    return text_format("%s %s", host_of(checked), *r->bus_id ? r->bus_id : r->device);
}

/* Turns a host's name into "node17 (all 8)" or "node42 (1 of 8)". */
static void add_unhealthy_share(char **host, const cluster *c) {
    size_t all = 0;
    size_t unhealthy = 0;
    for (size_t i = 0; i < c->count; i++) {
        if (!text_equal(host_of(&c->devices[i]), *host)) continue;
        all++;
        if (c->devices[i].health != HEALTH_OK) unhealthy++;
    }
    if (unhealthy < all)
        text_append(host, " (%zu of %zu)", unhealthy, all);
    else if (all > 1)
        text_append(host, " (all %zu)", all);
}

static void say_hosts(char **text, const cluster *c) {
    text_list hosts = {0};
    for (size_t i = 0; i < c->count - c->with_health[HEALTH_OK]; i++)
        words_add_once(&hosts, host_of(&c->devices[i]));
    for (size_t i = 0; i < min_u64(hosts.count, MOST_HOSTS_NAMED); i++)
        add_unhealthy_share(&hosts.items[i], c);
    char *joined = words_join_first(&hosts, MOST_HOSTS_NAMED);
    text_append(text, " Look at %s.", joined);
    free(joined);
    text_list_free(&hosts);
}

static void say_counts(char **text, const cluster *c) {
    text_list parts = {0};
    const size_t *with = c->with_health;
    if (with[HEALTH_WRONG]) text_list_add(&parts, text_format("%zu gave a wrong count", with[HEALTH_WRONG]));
    if (with[HEALTH_FAILED]) text_list_add(&parts, text_format("%zu failed", with[HEALTH_FAILED]));
    if (with[HEALTH_SLOW])
        text_list_add(&parts,
                      text_format("%zu %s slow", with[HEALTH_SLOW], with[HEALTH_SLOW] == 1 ? "is" : "are"));
    char *joined = wording_join(&parts);
    text_append(text, "Of %s, %s.", show_many(c->count, cluster_noun(c)).text, joined);
    free(joined);
    text_list_free(&parts);
}

void cluster_write_answer(const page *p, const cluster *c) {
    char *text = NULL;
    if (c->with_health[HEALTH_OK] < c->count) {
        say_counts(&text, c);
        say_hosts(&text, c);
    } else if (c->count == 1) {
        text_append(&text, "The %s counted correctly, and pibench check did not find it slow.",
                    cluster_noun(c));
    } else {
        text_append(&text,
                    "All %s counted correctly, and none is over %.0f%% slower than is typical of its model.",
                    show_many(c->count, cluster_noun(c)).text, 100 * CLUSTER_TOLERANCE);
    }
    size_t alone = 0;
    for (size_t i = 0; i < c->count; i++)
        if (c->devices[i].health == HEALTH_OK && !c->devices[i].has_peers) alone++;
    if (alone)
        text_append(&text, " For %zu, these files have no other of the same model to compare with.", alone);
    page_paragraph(p, "%s", text);
    free(text);
}

static shown show_health(const checked_device *checked) {
    switch (checked->health) {
    case HEALTH_WRONG: return show("wrong count");
    case HEALTH_FAILED: return show("failed");
    case HEALTH_OK: return show("ok");
    default:
        if (checked->share >= 1 - CLUSTER_TOLERANCE) return show("slow");
        return show("%.0f%% slow", 100 * (1 - checked->share));
    }
}

void cluster_write_table(const page *p, const scope *s, const cluster *c, size_t count) {
    table t = table_new("host|bus id|verdict|>counting|notes|>clock|>temperature|device|model|driver|label");
    for (const checked_device *checked = c->devices; checked < c->devices + count; checked++) {
        const row *r = checked->telling ? checked->telling : checked->device->first;
        table_add(&t, host_of(checked));
        table_add(&t, r->bus_id);
        table_add(&t, show_health(checked).text);
        table_add(&t, isnan(checked->rate) ? "" : words_rate(r, checked->rate).text);
        table_add(&t, *r->reason ? r->reason : row_show_notes(r).text);
        table_add(&t, show_unit(r->clock_mhz, " MHz").text);
        table_add(&t, show_unit(r->temperature_c, " C").text);
        table_add(&t, r->device);
        table_add(&t, r->device_name);
        table_add(&t, r->driver);
        table_add(&t, s->data->machine_count > 1 ? checked->device->label : "");
    }
    page_table(p, &t);
}
