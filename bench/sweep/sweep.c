#include "bench/sweep/sweep.h"

#include "bench/measure/energy.h"
#include "bench/results/best.h"
#include "bench/text/number.h"
#include "core/clock.h"
#include "core/stop.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DRIFT_EVERY_GPU_S 2.0
#define DRIFT_EVERY_CPU_S 0.5 /* its speed moves with its neighbours' load */
#define CPU_SHARE 0.22        /* of a GPU's time */
#define SHORTEST_ONCE_S 0.1   /* however short time is, a quicker job gets a pass of its own to be timed in */
#define WINNER_SEED                                                                                          \
    0x5eed00000 /* flips bits of the seed, so that a winner's second measurement is a row of its own */

typedef struct {
    rig *rig;
    const plan *plan;
    writer *out;
    size_t done, thinned, wrong;
    double start_s, deadline_s, winners_left_s;
    /* Of the device in hand: */
    device *device;
    double device_deadline_s;
    row *contenders; /* its ok GPU rows */
    size_t contender_count;
    double first_gauge_s, next_gauge_s;
} sweep;

effort sweep_effort(const plan *p, const device_info *info) {
    effort e = effort_default(info);
    if (p->preset->winners) e.cap_s = (info->gpu ? 0.04 : 0.3) * (p->preset->last_tier == TIER_FULL ? 3 : 1);
    if (p->preset->patient) e.cap_s = e.once_s = 5;
    return e;
}

static bool measures_energy(const plan *p, const device *d) {
    return p->preset->energy && !isnan(telemetry_energy_j(d->telemetry));
}

double sweep_winners_s(const plan *p, const device *d) {
    if (!p->preset->winners || !d->backend->info.gpu) return 0;
    return 2 * PAIR_COUNT * (0.03 + (measures_energy(p, d) ? ENERGY_COST_S : 0));
}

static void add_contender(sweep *s, const row *w) {
    if (w->status != ROW_OK || !s->plan->preset->winners || !row_is_gpu(w)) return;
    s->contenders = grow(s->contenders, s->contender_count, sizeof *s->contenders);
    s->contenders[s->contender_count++] = *w;
}

/* Both return true if the sweep can go on. */
static bool keep_row(sweep *s, row w, const char *experiments, error *err) {
    w.experiment = record_text(s->rig, experiments);
    if (!strcmp(s->out->path, "-")) console_clear(&s->rig->console);
    if (!writer_add(s->out, &w, err)) return false;
    add_contender(s, &w);
    if (w.status == ROW_WRONG && !s->wrong++)
        console_notice(&s->rig->console, "wrong count on %s, %s %s: %s", w.device, kernel_names[w.kernel],
                       pair_name(row_pair(&w)), w.reason);
    return w.status != ROW_FAILED || fail(err, STATUS_FAILED, "%s: %s", w.device, w.reason);
}

static bool measure_row(sweep *s, const config *c, const effort *e, const char *experiments, error *err) {
    error own = {0};
    row w;
    measure(s->rig, s->device, c, e, &w, &own);
    if (!own.status && !audit_job(&s->rig->auditor, &w, &own)) record_failure(s->rig, &w, &own);
    return own.status == STATUS_STOPPED ? ++s->thinned && stop_check(err) : keep_row(s, w, experiments, err);
}

/* One small fixed job, measured now and then, shows a device that slows as the sweep goes on. */
static bool gauge_drift(sweep *s, error *err) {
    const device_info *info = &s->device->backend->info;
    if (clock_now_s() < s->next_gauge_s) return true;
    const uint64_t points = info->gpu ? (uint64_t)info->multiprocessors << 23 : (uint64_t)info->threads << 22;
    const config gauge = {job_default(0, 1, points), KERNEL_TUNED};
    const bool full = s->rig->auditor.full;
    error own = {0};
    row w;
    s->rig->auditor.full = false;
    const bool ok = measure(s->rig, s->device, &gauge, &(effort){.cap_s = 0.03, .once_s = 1}, &w, &own);
    s->rig->auditor.full = full;
    if (ok && !s->first_gauge_s) s->first_gauge_s = w.time.median;
    if (ok) s->device->drift = w.time.median / s->first_gauge_s;
    s->next_gauge_s = clock_now_s() + (info->gpu ? DRIFT_EVERY_GPU_S : DRIFT_EVERY_CPU_S);
    return own.status == STATUS_STOPPED
               ? stop_check(err)
               : ok || keep_row(s, w, "drift", err); /* a row only if it went wrong */
}

static void show_progress(sweep *s) {
    if (!s->done || !console_wants_progress(&s->rig->console)) return;
    const double now_s = clock_now_s(), each_s = (now_s - s->start_s) / (double)s->done;
    const double left_s =
        fmin(each_s * (double)(s->plan->count - s->done) + s->winners_left_s, fmax(s->deadline_s - now_s, 0));
    console_progress(&s->rig->console, "%s: %zu of %zu configurations, about %s left",
                     s->device->backend->info.id, s->done, s->plan->count,
                     show_seconds(fmax(left_s, 1)).text);
}

/* `rivals` configurations, this among them, share the time until `deadline_s`. */
static bool measure_item(sweep *s, const plan_item *item, size_t rivals, double deadline_s, error *err) {
    const double left_s = deadline_s - clock_now_s(), share_s = fmax(left_s, 0) / (double)rivals;
    const bool core = item->tier == TIER_CORE;
    if (!core && left_s <= 0) return ++s->thinned;
    effort e = sweep_effort(s->plan, &s->device->backend->info);
    e.cap_s = fmin(e.cap_s, share_s);
    e.once_s = fmin(e.once_s, fmax(share_s, SHORTEST_ONCE_S));
    e.deadline_s = core || isinf(deadline_s) ? 0 : deadline_s;
    char *experiments = plan_experiments(s->plan, item);
    const bool ok = gauge_drift(s, err) && measure_row(s, &item->config, &e, experiments, err);
    free(experiments);
    return ok;
}

static bool measure_winner(sweep *s, kernel_id kernel, int pair, error *err) {
    row_list rows = {0};
    for (size_t i = 0; i < s->contender_count; i++)
        if (s->contenders[i].kernel == (int)kernel && row_pair(&s->contenders[i]) == pair)
            row_list_add(&rows, &s->contenders[i]);
    const row *best = best_of(&rows);
    bool again = false;
    for (size_t i = 0; best && i < rows.count; i++)
        again |= text_has_word(rows.at[i]->experiment, EXPERIMENT_BEST) &&
                 !row_order_launch(rows.at[i], best) && rows.at[i]->points == best->points;
    free(rows.at);
    if (!best || again) return true;
    const int path = text_find(gpu_path_names, best->isa);
    config c = {row_job(best), kernel, .path = path < 0 ? PATH_BEST : (gpu_path_id)path};
    c.job.seed ^= WINNER_SEED;
    effort e = sweep_effort(s->plan, &s->device->backend->info);
    const double left_s = s->device_deadline_s - clock_now_s() - 3 * best->total.median;
    e.energy = measures_energy(s->plan, s->device) && left_s > ENERGY_COST_S - 1;
    return left_s < 0 || !job_check(&c.job, &(error){0}) || measure_row(s, &c, &e, EXPERIMENT_BEST, err);
}

static bool sweep_device(sweep *s, const plan_item *first, const plan_item *end, error *err) {
    const double winners_s = sweep_winners_s(s->plan, s->device);
    const double deadline_s =
        s->device_deadline_s - fmin(winners_s, 0.4 * (s->device_deadline_s - clock_now_s()));
    const plan_item *tier_end = first;
    for (const plan_item *item = first; item < end; item++, s->done++) {
        while (tier_end < end && tier_end->tier == item->tier) tier_end++;
        /* A tier leaves half of the time to those after it. */
        const size_t rivals =
            (size_t)(tier_end - item) + min_u64((size_t)(end - tier_end), (size_t)(tier_end - item) + 8);
        show_progress(s);
        if (!measure_item(s, item, rivals, deadline_s, err)) return false;
    }
    for (int i = 0; i < 2 * PAIR_COUNT; i++) {
        show_progress(s);
        if (!measure_winner(s, i < PAIR_COUNT ? KERNEL_CURAND : KERNEL_TUNED, i % PAIR_COUNT, err))
            return false;
        s->winners_left_s -= winners_s / (2 * PAIR_COUNT);
    }
    return true;
}

static double time_share(const rig *r, size_t index) {
    double shares = 0;
    for (size_t d = index; d < r->count; d++) shares += r->devices[d].backend->info.gpu ? 1 : CPU_SHARE;
    return (r->devices[index].backend->info.gpu ? 1 : CPU_SHARE) / shares;
}

static void take_device(sweep *s, size_t index, const results *existing) {
    s->device = &s->rig->devices[index];
    s->device_deadline_s = clock_now_s() + (s->deadline_s - clock_now_s()) * time_share(s->rig, index);
    s->contender_count = 0;
    s->first_gauge_s = s->next_gauge_s = 0;
    for (size_t i = 0; i < existing->count; i++) {
        const row *w = &existing->rows[i];
        if (strcmp(w->device, s->device->backend->info.id) != 0) continue;
        add_contender(s, w);
        s->wrong += w->status == ROW_WRONG;
    }
}

bool sweep_run(rig *r, const plan *p, const results *existing, double deadline_s, writer *out, error *err) {
    sweep s = {r, p, out, .start_s = clock_now_s(), .deadline_s = deadline_s};
    for (size_t d = 0; d < r->count; d++) s.winners_left_s += sweep_winners_s(p, &r->devices[d]);
    for (size_t i = 0; i < existing->count; i++) /* so that new rows are checked against them */
        if (existing->rows[i].status == ROW_OK) audit_job(&r->auditor, &existing->rows[i], &(error){0});
    bool ok = writer_start(out, err);
    const plan_item *first = p->items, *end = first;
    for (size_t d = 0; d < r->count && ok; d++, first = end) {
        while (end < p->items + p->count && end->device == d) end++;
        take_device(&s, d, existing);
        ok = sweep_device(&s, first, end, err);
    }
    free(s.contenders);
    console_clear(&r->console);
    if (ok && s.thinned && s.thinned >= p->count && !existing->count)
        return fail(err, STATUS_FAILED,
                    "no configuration could be measured in the time; give a larger --budget");
    if (ok && s.thinned)
        console_notice(
            &r->console,
            "%zu of the %zu configurations were left out to keep to the time; a larger --budget measures them",
            s.thinned, p->count);
    return ok &&
           (!s.wrong ||
            fail(err, STATUS_WRONG,
                 "%s had a wrong count; `reason` says how, and pibench check tests the device under load",
                 show_many(s.wrong, "row").text));
}
