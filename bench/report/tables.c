#include "bench/report/tables.h"

#include "bench/compare/wording.h"
#include "bench/report/words.h"
#include "bench/results/best.h"

#include <math.h>
#include <stdlib.h>

enum { SAMPLER_WIDTH = 24, DEVICE_WIDTH = 14 }; /* the widths keep a table to 100 columns */
enum { MOST_VERSIONS = 8 }; /* of one device, so that a file joined from many runs keeps the table short */

static void add_work(table *t, const row *r) {
    table_addf(t, "%s %s", kernel_names[r->kernel], pair_name(row_pair(r)));
}

/* Where several cards are compared, their hosts' CPUs differ, and would make equal cards look different. */
static double speed_over_cpu(const scope *s, const source *device, const row *r) {
    const source *cpu = device->gpu && s->gpus.count == 1 ? scope_cpu_beside(s, device) : NULL;
    const row *rival = cpu ? source_rival_row(cpu, row_pair(r)) : NULL;
    return rival ? r->points_per_s / rival->points_per_s : NAN;
}

static void add_advice(table *t, const scope *s, const source *device, const row *r) {
    add_work(t, r);
    table_add(t, show_seconds(r->total.median).text);
    table_add(t, words_launch_briefly(r).text);
    table_add(t, show_size(r->points).text);
    table_add(t, words_rate(r, r->points_per_s).text);
    table_add(t, show_ratio(speed_over_cpu(s, device, r)).text);
}

void tables_write_advice(const page *p, const scope *s, const source *device) {
    char *headings = text_format("kernel and generator|>whole job|%s|>%s|>counting|>speed-up over CPU",
                                 device->gpu ? "grid x block" : "threads", words_unit(device->first));
    table t = table_new(headings);
    free(headings);
    for (size_t k = 0; k < KERNEL_COUNT; k++) {
        const int kernel = (int)advice_order[k];
        if (kernel != KERNEL_TUNED && kernel != source_lead_kernel(device)) continue;
        for (int pair = 0; pair < PAIR_COUNT; pair++) {
            const row *best = scope_best(s, device, kernel, pair);
            if (best) add_advice(&t, s, device, best);
        }
    }
    page_table(p, &t);
}

static shown show_per_joule(const row *r) {
    const double per_joule = row_points_per_joule(r);
    if (!isfinite(per_joule)) return show("%s", "");
    const rate_scale scale = words_rate_scale(per_joule);
    return show("%s %s%s", show_figure(per_joule / scale.factor).text, scale.prefix, words_unit(r));
}

void tables_write_counting(const page *p, const source *device) {
    table t = table_new("kernel and generator|>counting|>for each joule|>for each cycle of a multiprocessor|"
                        "launch|>job|>estimate|notes");
    for (int kernel = 0; kernel < KERNEL_COUNT; kernel++)
        for (int pair = 0; pair < PAIR_COUNT; pair++) {
            const row *r = best_of(&device->ok[kernel][pair]);
            if (!r) continue;
            add_work(&t, r);
            table_add(&t, words_rate(r, r->points_per_s).text);
            table_add(&t, show_per_joule(r).text);
            table_add(&t, show_figure(row_points_per_cycle(r)).text);
            table_add(&t, words_launch_briefly(r).text);
            table_add(&t, words_job_size(r).text);
            table_add(&t, row_is_pi(r) ? "" : words_estimate(r).text);
            table_add(&t, row_show_notes(r).text);
        }
    page_table(p, &t);
}

void tables_write_samplers(const page *p, const scope *s) {
    table t = table_new("sampler|device|>whole job|>samples|what to use|launch");
    for (size_t i = 0; i < s->samplers.count; i++) {
        const source *device = s->samplers.at[i];
        if (!scope_is_other_sampler(s, device)) continue;
        const row *choice = scope_choice(s, device);
        char *sampler = words_sampler(choice);
        wording_add_cell(p, &t, sampler, SAMPLER_WIDTH);
        free(sampler);
        wording_add_cell(p, &t, scope_name(s, device), DEVICE_WIDTH);
        table_add(&t, show_seconds(choice->total.median).text);
        table_add(&t, show_size(choice->points).text);
        add_work(&t, choice);
        table_add(&t, (device->gpu ? words_launch_briefly(choice) : words_launch(choice)).text);
    }
    page_table(p, &t);
}

static uint64_t most_threads(const source *device) {
    uint64_t threads = 0;
    for (size_t i = 0; i < device->rows.count; i++)
        if (device->rows.at[i]->threads != UNKNOWN) threads = max_u64(threads, device->rows.at[i]->threads);
    return threads;
}

static void add_machine(table *t, const source *device, const row *r) {
    const uint64_t threads = most_threads(device);
    table_add(t, device->label);
    table_add(t, r->device);
    table_add(t, r->device_name);
    table_add(t, r->multiprocessors == UNKNOWN ? "" : show_count(r->multiprocessors).text);
    table_add(t, threads ? show_count(threads).text : "");
    table_add(t, r->capability);
    table_add(t, show_unit(r->power_limit_w, " W").text);
    table_add(t, r->driver);
    table_add(t, r->toolkit);
    table_add(t, r->compiler);
    table_add(t, r->version);
    table_add(t, words_date(r).text);
}

/* A row for each set of versions that a device was measured with. A resumed sweep may have several. */
typedef struct {
    const row *at[MOST_VERSIONS];
    size_t count;
} listed_versions;

static bool same_versions(const row *a, const row *b) {
    return text_equal(a->driver, b->driver) && text_equal(a->toolkit, b->toolkit) &&
           text_equal(a->compiler, b->compiler) && text_equal(a->version, b->version);
}

static void add_versions_once(table *t, listed_versions *listed, const source *device, const row *r) {
    if (listed->count == MOST_VERSIONS) return;
    for (size_t i = 0; i < listed->count; i++)
        if (same_versions(listed->at[i], r)) return;
    listed->at[listed->count] = r;
    listed->count++;
    add_machine(t, device, r);
}

/* A row that failed may know little of its device, so it is used only where there is no other. */
static void add_source(table *t, listed_versions *listed, const source *device) {
    for (size_t i = 0; i < device->rows.count; i++)
        if (device->rows.at[i]->status == ROW_OK) add_versions_once(t, listed, device, device->rows.at[i]);
    if (!listed->count) add_versions_once(t, listed, device, device->first);
}

void tables_write_machines(const page *p, const scope *s) {
    const dataset *d = s->data;
    table t = table_new("label|device|model|>multiprocessors|>threads|capability|>power limit|driver|toolkit|"
                        "compiler|pibench|date");
    listed_versions *listed = allocate(d->device_count, sizeof *listed);
    for (const source *device = d->sources; device < d->sources + d->source_count; device++)
        if (!source_is_checked(device)) add_source(&t, &listed[device->device_index], device);
    free(listed);
    page_table(p, &t);
}
