#include "bench/sweep/sweep.h"

#include "bench/text/number.h"
#include "bench/text/page.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { BUSY_STREAMS = 256 }; /* on each multiprocessor; with fewer, a card's rate falls in proportion */

typedef struct {
    double point_s, stream_s;
} costs;

static bool time_job(backend *b, config *c, uint64_t streams, uint64_t points, double *seconds, error *err) {
    c->job = (job){c->job.rng, c->job.precision, c->job.seed, divide_up(streams, 256), 256, points};
    driver run;
    piece_result result = {0};
    const bool ok = driver_start(&run, b, c, err) &&
                    driver_pass(&run, &(pass){.fresh = true}, &result, err) &&
                    driver_pass(&run, &(pass){.fresh = true}, &result, err);
    *seconds = result.wall_s;
    return ok;
}

static bool try_kernel(backend *b, config c, costs *cost, error *err) {
    const device_info *info = &b->info;
    const uint64_t streams =
        info->gpu ? 1024 * (uint64_t)info->multiprocessors : 512 * (uint64_t)info->threads;
    const uint64_t points = streams * (c.kernel == KERNEL_SCALAR ? 512 : 2048);
    double seeding_s, whole_s;
    c.threads = c.ranks = 0;
    if (!time_job(b, &c, streams, streams, &seeding_s, err) ||
        !time_job(b, &c, streams, points, &whole_s, err))
        return false;
    *cost = (costs){fmax(whole_s - seeding_s, whole_s / 4) / (double)points, seeding_s / (double)streams};
    return true;
}

static double job_seconds(const device_info *info, const config *c, costs cost) {
    const double streams = (double)min_u64(job_streams(&c->job), c->job.points);
    const double idle = info->gpu ? fmax(1, BUSY_STREAMS * info->multiprocessors / streams)
                                  : fmax(1, (double)info->threads / c->threads);
    return (idle * cost.point_s * (double)c->job.points + cost.stream_s * streams) * info->ranks / c->ranks;
}

static void list_item(table *t, const device_info *info, const config *c) {
    const row key = record_key(info, c);
    table_add(t, info->id);
    table_add(t, kernel_names[c->kernel]);
    table_add(t, pair_name(row_pair(&key)));
    table_addf(t, "%" PRIu64, key.seed);
    table_addf(t, "%" PRIu64, key.grid);
    table_addf(t, "%" PRIu64, key.block);
    table_add(t, show_size(key.points).text);
    table_add(t, c->threads ? show("%u", c->threads).text : "");
    table_add(t, key.isa);
    table_add(t, info->ranks > 1 ? show("%u", c->ranks).text : "");
}

bool sweep_preview(rig *r, const plan *p, double budget_s, FILE *out, error *err) {
    costs(*known)[KERNEL_COUNT][PAIR_COUNT] = allocate(r->count, sizeof *known);
    table t = table_new("device|kernel|generator|>seed|>grid|>block|>points|>threads|isa|>ranks");
    double total_s = 0;
    bool ok = true;
    for (const plan_item *item = p->items; item < p->items + p->count && ok; item++) {
        backend *b = r->devices[item->device].backend;
        const config *c = &item->config;
        const effort e = sweep_effort(p, &b->info);
        costs *cost = &known[item->device][c->kernel][pair_of(c->job.rng, c->job.precision)];
        if (!cost->point_s) ok = try_kernel(b, *c, cost, err);
        total_s += measure_cost_s(&b->info, &e, job_seconds(&b->info, c, *cost));
        list_item(&t, &b->info, c);
    }
    for (size_t d = 0; d < r->count; d++) total_s += sweep_winners_s(p, &r->devices[d]);
    const page text = {out, STYLE_TERMINAL};
    page_table(&text, &t);
    if (ok)
        page_paragraph(&text, "%s, in about %s%s.", show_many(p->count, "configuration").text,
                       show_seconds(total_s).text,
                       total_s > budget_s
                           ? show("; they would be thinned to fit %s", show_seconds(budget_s).text).text
                           : "");
    free(known);
    return ok;
}
