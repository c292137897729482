/* pibench run: each job on each device, beside the CPU's baselines. */
#include "bench/cli/commands.h"

#include "bench/cli/workbench.h"
#include "bench/measure/measure.h"
#include "bench/text/number.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { SCALAR_PART = 1 << 22, TUNED_PART = 1 << 25 }; /* points, the latter for each thread */
#define LONGEST_CPU_S 5.0 /* beside a GPU, a CPU that nobody asked for counts only a part of a longer job */

/* One job's measurements. */
typedef struct {
    workbench *bench;
    job job;
    row *rows;
    size_t count;
    table members;
    double scalar_rate, tuned_rate; /* the latter only if it was timed on a part */
    shown tuned_launch;
} outcome;

static void add_members(table *t, const backend *b) {
    uint64_t points = 0;
    for (uint32_t i = 0; b->members && i < b->info.members; i++) points += b->members[i].points;
    for (uint32_t i = 0; b->members && i < b->info.members; i++) {
        const member_tally *m = &b->members[i];
        table_addf(t, "%u of %s", i + 1, b->info.id);
        table_addf(t, "%s, %s", m->info->id, m->info->name);
        table_addf(t, "%.1f%%", 100 * (double)m->points / (double)points);
        table_add(t, show_rate((double)m->points / m->busy_s).text);
    }
}

static bool measure_on(outcome *x, device *d, const config *c, error *err) {
    rig *r = &x->bench->rig;
    const effort e = effort_default(&d->backend->info);
    row w;
    if (!measure(r, d, c, &e, &w, err) && err->status != STATUS_STOPPED)
        error_prefix(err, "%s%s", err->status == STATUS_WRONG ? "wrong count on " : "", w.device);
    if (err->status == STATUS_STOPPED || err->status == STATUS_UNFIT) return false;
    x->rows = grow(x->rows, x->count, sizeof *x->rows);
    x->rows[x->count++] = w;
    if (err->status) return false;
    add_members(&x->members, d->backend);
    if (audit_job(&r->auditor, &w, err)) return true;
    for (size_t i = 0; i < x->count; i++)
        record_failure(r, &x->rows[i], err); /* any of them may be at fault */
    return false;
}

/* `c` is the plan's configuration for the CPU, or NULL if it has none. */
static bool measure_beside_gpu(outcome *x, device *cpu, const config *c, error *err) {
    const config tuned = c ? *c : (config){x->job, KERNEL_TUNED};
    const uint64_t part = (uint64_t)cpu->backend->info.threads * TUNED_PART;
    double rate = INFINITY;
    if (tuned.kernel == KERNEL_TUNED && x->job.points > part &&
        !measure_part(cpu->backend, &tuned, part, &rate, err))
        return false;
    if ((double)x->job.points / rate <= LONGEST_CPU_S) return measure_on(x, cpu, &tuned, err);
    x->tuned_rate = rate;
    const row key = record_key(&cpu->backend->info, &tuned);
    x->tuned_launch = row_show_launch(&key);
    return true;
}

static bool measure_job(outcome *x, const options *o, const plan_item *first, error *err) {
    rig *r = &x->bench->rig;
    const plan_item *end = x->bench->plan.items + x->bench->plan.count;
    const bool unasked_cpu = !o->devices.count && r->count == 2; /* which is then the second */
    bool cpu_seen = false, ok = true;
    for (const plan_item *item = first; item < end && ok; item++) {
        if (job_order(&item->config.job, &x->job)) continue;
        device *d = &r->devices[item->device];
        cpu_seen |= item->device == 1;
        ok = unasked_cpu && item->device == 1 && x->count ? measure_beside_gpu(x, d, &item->config, err)
                                                          : measure_on(x, d, &item->config, err);
    }
    return ok && (cpu_seen || !unasked_cpu || measure_beside_gpu(x, &r->devices[1], NULL, err)) &&
           measure_part(r->auditor.cpu, &(config){x->job, KERNEL_SCALAR, .threads = 1}, SCALAR_PART,
                        &x->scalar_rate, err);
}

static void print_estimate(const page *p, const outcome *x) {
    const job *j = &x->job;
    const row *w = &x->rows[0];
    page_paragraph(p, "%s, seed %" PRIu64 ": %s points in %s streams", pair_name(row_pair(w)), j->seed,
                   show_size(j->points).text, show_count(job_streams(j)).text);
    fprintf(p->out, "  pi    %.9f (off by %+.1e; expected error %.1e)\n", w->pi, w->pi - PI,
            job_standard_error(j->points));
    fprintf(p->out, "  hits  %" PRIu64 " (%s)\n\n", w->hits,
            x->count > 1 ? show("all %zu counts agree", x->count).text : "checked by replay on the CPU");
}

static void print_times(const page *p, const outcome *x, double tuned_rate) {
    table t = table_new(
        "device|kernel|launch|>set-up|>counting|>rate|>whole job|>over scalar|>over tuned CPU|notes");
    for (const row *w = x->rows; w < x->rows + x->count; w++) {
        table_add(&t, w->device);
        table_add(&t, kernel_names[w->kernel]);
        table_add(&t, row_show_launch(w).text);
        table_add(&t, show_seconds(w->setup.median).text);
        table_add(&t, show_seconds(w->time.median).text);
        table_add(&t, show_rate(w->points_per_s).text);
        table_add(&t, show_seconds(w->total.median).text);
        table_add(&t, show_ratio(row_whole_rate(w) / x->scalar_rate).text);
        table_add(&t, row_is_gpu(w) ? show_ratio(row_whole_rate(w) / tuned_rate).text : "");
        table_add(&t, row_show_notes(w).text);
    }
    page_table(p, &t);
}

static void print_advice(const page *p, const outcome *x) {
    for (const row *w = x->rows; w < x->rows + x->count; w++) {
        if (!row_is_gpu(w) || w->grid >= w->multiprocessors / 2 || w->time.median < 1e-3) continue;
        page_paragraph(p,
                       "A block runs on one multiprocessor, so --grid %" PRIu64 " uses %" PRIu64
                       " of this card's %" PRIu64
                       ", and can lose to a CPU core. Try --grid 4sm --points %" PRIu64 ", or pibench tune.",
                       w->grid, w->grid, w->multiprocessors, w->points);
        return;
    }
}

static void print_outcome(const page *p, outcome *x) {
    const rig *r = &x->bench->rig;
    double tuned_rate = x->tuned_rate;
    for (const row *w = x->rows; w < x->rows + x->count; w++)
        if (!row_is_gpu(w) && w->kernel == KERNEL_TUNED) tuned_rate = fmax(tuned_rate, row_whole_rate(w));
    print_estimate(p, x);
    print_times(p, x, tuned_rate);
    page_table(p, &x->members);
    char *text = NULL;
    for (size_t d = 0; d < r->count; d++)
        text_append(&text, "%s is %s. ", r->devices[d].backend->info.id, r->devices[d].backend->info.name);
    text_append(&text, "Speed-ups are for the whole job. One scalar core, timed on a part of it, counts %s.",
                show_rate(x->scalar_rate).text);
    if (!isnan(x->tuned_rate))
        text_append(&text,
                    " The tuned CPU (%s) was timed on a part too, at %s; --device gpu,cpu counts it all.",
                    x->tuned_launch.text, show_rate(x->tuned_rate).text);
    page_paragraph(p, "%s", text);
    free(text);
    print_advice(p, x);
}

static bool run_job(workbench *w, const options *o, const plan_item *first, error *err) {
    for (const plan_item *item = w->plan.items; item < first; item++)
        if (!job_order(&item->config.job, &first->config.job)) return true;
    outcome x = {w, first->config.job, .members = table_new("member|device|>share|>rate"), .tuned_rate = NAN};
    bool ok = measure_job(&x, o, first, err);
    console_clear(&w->rig.console);
    for (size_t i = 0; i < x.count; i++) ok &= writer_add(&w->out, &x.rows[i], err);
    if (ok && x.count) print_outcome(&w->page, &x);
    table_free(&x.members);
    free(x.rows);
    return ok;
}

bool command_run(const options *o, ranks *all, error *err) {
    enum { MOST_CONFIGURATIONS = 1000 };
    workbench w;
    bool ok =
        workbench_open(&w, o, all, FIRST_GPU_AND_CPU, err) && workbench_plan(&w, PRESET_NONE, o->axes, err);
    if (ok && w.plan.count > MOST_CONFIGURATIONS)
        ok = fail(err, STATUS_USAGE, "%zu configurations are more than run's limit of %d; use pibench sweep",
                  w.plan.count, MOST_CONFIGURATIONS);
    ok = ok && workbench_output(&w, o, o->output, err);
    for (size_t i = 0; i < w.plan.count && ok; i++) ok = run_job(&w, o, &w.plan.items[i], err);
    return workbench_close(&w, err);
}
