#include "bench/sweep/sweep.h"

#include "bench/results/experiments.h"
#include "bench/sweep/budget.h"
#include "bench/sweep/winners.h"
#include "core/clock.h"
#include "core/stop.h"

#include <math.h>
#include <stdlib.h>

/* The gauge is one fixed job of a millisecond or so. A CPU's speed moves with its neighbours' load, so it is
 * gauged more often. */
#define GAUGE_EVERY_GPU_S 2.0
#define GAUGE_EVERY_CPU_S 0.5
#define GAUGE_STAYS_FRESH_S 0.02 /* about as long as a reading takes */
enum { GAUGE_POINTS_PER_MULTIPROCESSOR = 1 << 23, GAUGE_POINTS_PER_THREAD = 1 << 22, GAUGE_SEED = 1 };
static const effort gauge_effort = {.cap_s = 0.03, .once_s = 1};

#define MOST_SHARE_FOR_WINNERS 0.4   /* of a device's time */
#define RUNS_OF_A_WINNER 3           /* verifying and timing it, at the least */
#define LEAST_TIME_FOR_ENERGY_S 0.25 /* the budgets leave room for one such measurement to overrun */
enum { SPARE_SHARES = 8 };           /* so that the last rows of a tier still leave time for the next */

typedef struct {
    const sweep_request *request;
    meter *meter;
    writer *out;
    console *notices;
    size_t to_measure, reached, thinned, wrong;
    double start_s, winners_left_s;
} sweep;

/* One device's turn. */
typedef struct {
    sweep *sweep;
    backend *device;
    double deadline_s;
    double first_gauge_s, gauged_at_s, drift;
    bool on_last_item;
    measured_launches launches;
    size_t ok_rows;
    const char *why_skipped; /* the reason of a skipped row, or NULL */
} turn;

static void count_row(turn *t, const row *r) {
    if (r->status == ROW_OK) t->ok_rows++;
    if (r->status == ROW_SKIPPED) t->why_skipped = r->reason;
}

static void note_launch(turn *t, const row *r, const config *c) {
    if (r->status == ROW_OK && t->sweep->request->plan->preset->repeats_best && t->device->info.gpu)
        winners_add_launch(&t->launches, r, c);
}

/* Fails if the sweep cannot go on. */
static bool write_row(turn *t, row *r, const char *experiments, error *err) {
    sweep *s = t->sweep;
    r->experiment = recorder_keep(meter_recorder(s->meter), experiments);
    if (r->status == ROW_OK) r->drift = t->drift;
    if (!s->out->regular) console_clear(s->notices);
    if (!writer_add(s->out, r, err)) return false;
    count_row(t, r);
    if (r->status == ROW_WRONG) {
        if (!s->wrong)
            console_notice(s->notices, "wrong count on %s, %s %s: %s", r->device, kernel_names[r->kernel],
                           pair_name(row_pair(r)), r->reason);
        s->wrong++;
    }
    if (r->status == ROW_FAILED) return fail(err, STATUS_FAILED, "%s: %s", r->device, r->reason);
    return true;
}

static uint64_t gauge_points(const device_info *info) {
    if (info->gpu) return (uint64_t)info->multiprocessors * GAUGE_POINTS_PER_MULTIPROCESSOR;
    return (uint64_t)info->threads * GAUGE_POINTS_PER_THREAD;
}

/* One timing of the gauge. It is zeroed if none was taken. */
typedef struct {
    row row;
    error outcome;
} gauge_reading;

/* Shows a device that slows as the sweep goes on. */
static void update_drift(turn *t, gauge_reading *reading) {
    const config gauge = {job_default(0, GAUGE_SEED, gauge_points(&t->device->info)), KERNEL_TUNED};
    meter_measure(t->sweep->meter, t->device, &gauge, &gauge_effort, &reading->row, &reading->outcome);
    t->gauged_at_s = clock_now_s();
    if (reading->outcome.status) return;
    if (!t->first_gauge_s) t->first_gauge_s = reading->row.time.median;
    t->drift = reading->row.time.median / t->first_gauge_s;
}

/* The gauge gets a row only if it goes wrong. Fails if the sweep cannot go on. */
static bool report_gauge(turn *t, gauge_reading *reading, error *err) {
    if (reading->outcome.status == STATUS_OK) return true;
    if (reading->outcome.status == STATUS_STOPPED) return stop_check(err);
    return write_row(t, &reading->row, "drift", err);
}

static bool gauge_if_due(turn *t, error *err) {
    const double every_s = t->device->info.gpu ? GAUGE_EVERY_GPU_S : GAUGE_EVERY_CPU_S;
    gauge_reading reading = {0};
    if (clock_now_s() >= t->gauged_at_s + every_s) update_drift(t, &reading);
    return report_gauge(t, &reading, err);
}

/* A configuration that does not fit the time gets no row. The last row takes its drift from a gauge after it,
 * since a short sweep would otherwise have only the first, and so could never show any. */
static bool measure_row(turn *t, const config *c, const effort *e, const char *experiments, row *made,
                        error *err) {
    error outcome = {0};
    meter_measure(t->sweep->meter, t->device, c, e, made, &outcome);
    if (outcome.status == STATUS_STOPPED) return stop_check(err);
    if (outcome.status == STATUS_OUT_OF_TIME) {
        t->sweep->thinned++;
        return true;
    }
    gauge_reading closing = {0};
    const bool gauge_is_fresh = clock_now_s() < t->gauged_at_s + GAUGE_STAYS_FRESH_S;
    if (t->on_last_item && made->status == ROW_OK && !gauge_is_fresh) update_drift(t, &closing);
    if (!write_row(t, made, experiments, err)) return false;
    return report_gauge(t, &closing, err);
}

static void show_progress(const turn *t) {
    const sweep *s = t->sweep;
    if (!s->reached || !console_wants_progress(s->notices)) return;
    const double now_s = clock_now_s();
    const double each_s = (now_s - s->start_s) / (double)s->reached;
    const double needed_s = each_s * (double)(s->to_measure - s->reached) + s->winners_left_s;
    const double left_s = fmin(needed_s, s->request->deadline_s - now_s);
    console_progress(s->notices, "%s: %zu of %zu configurations, about %s left", t->device->info.id,
                     s->reached, s->to_measure, show_seconds(fmax(left_s, 1)).text);
}

static effort usual_effort(const turn *t, const config *c) {
    const sweep_request *request = t->sweep->request;
    return budget_usual_effort(request->plan->preset, &t->device->info, c, request->verify_every_stream);
}

/* The item gets one of `shares` equal shares of the time until `deadline_s`. */
static bool measure_item(turn *t, const plan_item *item, size_t shares, double deadline_s, error *err) {
    if (item->tier != TIER_CORE && clock_now_s() >= deadline_s) {
        t->sweep->thinned++;
        return true;
    }
    effort e = budget_share_effort(usual_effort(t, &item->config), deadline_s, shares);
    if (item->tier == TIER_CORE) e.deadline_s = 0;
    if (!gauge_if_due(t, err)) return false;
    char *experiments = plan_experiments(t->sweep->request->plan, item);
    row made;
    const bool ok = measure_row(t, &item->config, &e, experiments, &made, err);
    free(experiments);
    note_launch(t, &made, &item->config);
    return ok;
}

/* Items are in the order of their tiers. A tier leaves up to half of the time to those after it. */
static bool measure_items(turn *t, const plan_item *const *items, size_t count, double deadline_s,
                          error *err) {
    size_t tier_end = 0;
    for (size_t i = 0; i < count; i++) {
        while (tier_end < count && items[tier_end]->tier == items[i]->tier) tier_end++;
        const size_t left_in_tier = tier_end - i;
        const size_t kept_for_later_tiers = min_u64(count - tier_end, left_in_tier + SPARE_SHARES);
        const size_t shares = left_in_tier + kept_for_later_tiers;
        show_progress(t);
        t->on_last_item = i + 1 == count;
        if (!measure_item(t, items[i], shares, deadline_s, err)) return false;
        t->sweep->reached++;
    }
    t->on_last_item = false;
    return true;
}

/* Energy is measured only in time that the winners after this one, which take `later_s`, do not need. */
static bool measure_winner(turn *t, const winner *best, double later_s, error *err) {
    const sweep_request *request = t->sweep->request;
    const double spare_s = t->deadline_s - clock_now_s() - RUNS_OF_A_WINNER * best->job_s;
    const row *earlier = resume_find(request->finished, &t->device->info, &best->config);
    if (spare_s < 0 || earlier) return true;
    effort e = usual_effort(t, &best->config);
    const bool has_time_for_energy = spare_s - later_s > LEAST_TIME_FOR_ENERGY_S;
    e.energy = budget_measures_energy(request->plan->preset, t->device) && has_time_for_energy;
    row made;
    return measure_row(t, &best->config, &e, EXPERIMENT_BEST, &made, err);
}

static bool measure_winners(turn *t, double expected_s, error *err) {
    winner *chosen;
    const size_t count = winners_choose(&t->launches, &chosen);
    double later_s = 0;
    for (size_t i = 0; i < count; i++) later_s += RUNS_OF_A_WINNER * chosen[i].job_s;
    bool ok = true;
    for (size_t i = 0; i < count && ok; i++) {
        show_progress(t);
        later_s -= RUNS_OF_A_WINNER * chosen[i].job_s;
        ok = measure_winner(t, &chosen[i], later_s, err);
        t->sweep->winners_left_s -= expected_s / (double)count;
    }
    free(chosen);
    return ok;
}

/* Lists the device's items that are still to measure, and takes account of the others' rows. */
static size_t list_unfinished(turn *t, uint32_t device, const plan_item **unfinished) {
    const sweep_request *request = t->sweep->request;
    size_t count = 0;
    for (size_t i = 0; i < request->plan->count; i++) {
        const plan_item *item = &request->plan->items[i];
        if (item->device != device) continue;
        const row *earlier = resume_find(request->finished, &t->device->info, &item->config);
        if (!earlier) {
            unfinished[count] = item;
            count++;
            continue;
        }
        count_row(t, earlier);
        note_launch(t, earlier, &item->config);
    }
    return count;
}

static void explain_no_row(const turn *t, error *err) {
    const char *id = t->device->info.id;
    if (t->why_skipped)
        error_set(err, STATUS_FAILED, "no configuration could be measured on %s: %s", id, t->why_skipped);
    else
        error_set(err, STATUS_FAILED,
                  "no configuration could be measured in the time on %s; give a larger --budget", id);
}

/* A device with no ok row does not stop the sweep, so it is reported in `unmeasured`. */
static bool take_turn(sweep *s, uint32_t device, error *unmeasured, error *err) {
    const sweep_request *request = s->request;
    turn t = {s, request->devices->at[device],
              budget_device_deadline(request->devices, device, request->deadline_s), .gauged_at_s = -INFINITY,
              .drift = NAN};
    const plan_item **items = allocate(request->plan->count, sizeof(const plan_item *));
    const size_t count = list_unfinished(&t, device, items);
    const double winners_s = budget_winners_s(request->plan, request->devices, device);
    const double kept_for_winners_s =
        fmin(winners_s, MOST_SHARE_FOR_WINNERS * (t.deadline_s - clock_now_s()));
    if (measure_items(&t, items, count, t.deadline_s - kept_for_winners_s, err))
        measure_winners(&t, winners_s, err);
    const bool had_work = count || t.why_skipped;
    if (had_work && !t.ok_rows) explain_no_row(&t, unmeasured);
    free((void *)items);
    winners_free_launches(&t.launches);
    return !err->status;
}

/* New rows must agree with the finished ones, and a wrong one among those still fails the sweep. */
static void take_finished_rows(sweep *s) {
    const sweep_request *request = s->request;
    for (size_t i = 0; i < request->finished->rows.count; i++) {
        const row *r = request->finished->rows.at[i];
        const job pi_job = row_job(r);
        if (r->status == ROW_OK && row_is_pi(r)) meter_remember(s->meter, &pi_job, r);
        if (r->status == ROW_WRONG) s->wrong++;
    }
    for (size_t i = 0; i < request->plan->count; i++) {
        const plan_item *item = &request->plan->items[i];
        const row *r =
            resume_find(request->finished, &request->devices->at[item->device]->info, &item->config);
        if (!r) s->to_measure++;
        if (r && r->status == ROW_OK && !row_is_pi(r)) meter_remember(s->meter, &item->config.job, r);
    }
}

bool sweep_run(const sweep_request *request, meter *m, writer *out, console *notices, error *err) {
    sweep s = {request, m, out, notices, .start_s = clock_now_s()};
    take_finished_rows(&s);
    for (uint32_t d = 0; d < request->devices->count; d++)
        s.winners_left_s += budget_winners_s(request->plan, request->devices, d);
    error unmeasured = {0};
    bool ok = writer_start(out, err);
    for (uint32_t d = 0; d < request->devices->count && ok; d++) ok = take_turn(&s, d, &unmeasured, err);
    console_clear(notices);
    if (!ok) return false;
    if (s.wrong)
        return fail(err, STATUS_WRONG,
                    "%s had a wrong count; `reason` says how, and pibench check tests the device under load",
                    show_many(s.wrong, "row").text);
    error_take(err, &unmeasured);
    if (s.thinned && !err->status)
        console_notice(
            notices,
            "%zu of the %zu configurations were left out to keep to the time; a larger --budget measures them",
            s.thinned, s.to_measure);
    return !err->status;
}
