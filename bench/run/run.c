#include "bench/run/run.h"

#include "bench/jobs/describe.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_CONFIGURATIONS = 1000 };
enum { UNASKED_CPU = 1 }; /* its place among the default devices */

/* Parts that take some hundredths of a second: of pi in points, and of a sampler as shares of its default
 * size. */
enum { SCALAR_PI_PART = 1 << 22, TUNED_PI_PART_PER_THREAD = 1 << 25 };
enum { SCALAR_PARTS_IN_DEFAULT = 50, TUNED_PARTS_IN_DEFAULT = 10 };
#define LONGEST_UNASKED_CPU_S 5.0 /* nobody should wait longer for what they did not ask for */

bool run_check_plan(const plan *p, error *err) {
    if (p->count <= MOST_CONFIGURATIONS) return true;
    return fail(err, STATUS_USAGE, "%zu configurations are more than run's limit of %d; use pibench sweep",
                p->count, MOST_CONFIGURATIONS);
}

static config scalar_baseline(const job *j) { return (config){*j, KERNEL_SCALAR, .threads = 1}; }
static config tuned_baseline(const job *j) { return (config){*j, KERNEL_TUNED}; }

void run_list_baselines(const run_request *request, meter *m, compile_list *list) {
    for (size_t i = 0; i < request->plan->count; i++) {
        const job *j = &request->plan->items[i].config.job;
        const config scalar = scalar_baseline(j), tuned = tuned_baseline(j);
        compile_list_add(list, meter_cpu(m), &scalar);
        if (request->cpu_unasked) compile_list_add(list, request->devices->at[UNASKED_CPU], &tuned);
    }
}

bool run_is_first_of_job(const plan *p, size_t index) {
    for (size_t i = 0; i < index; i++)
        if (job_order(&p->items[i].config.job, &p->items[index].config.job) == 0) return false;
    return true;
}

static void note_members(run_outcome *outcome, const backend *team) {
    uint64_t points = 0;
    for (uint32_t i = 0; i < team->info.members; i++) points += team->members[i].points;
    for (uint32_t i = 0; i < team->info.members; i++) {
        const member_tally *tally = &team->members[i];
        outcome->members = grow(outcome->members, outcome->member_count, sizeof *outcome->members);
        outcome->members[outcome->member_count] =
            (member_share){&team->info, tally->info, i + 1, (double)tally->points / (double)points,
                           (double)tally->points / tally->busy_s};
        outcome->member_count++;
    }
}

/* Where two counts of pi differ, either may be at fault. */
static void doubt_earlier_rows(run_outcome *outcome, meter *m, const row *wrong, const error *failure) {
    if (!row_is_pi(wrong) || wrong->hits == UNKNOWN) return;
    for (size_t i = 0; i < outcome->row_count; i++)
        if (outcome->rows[i].hits != wrong->hits)
            record_failure(meter_recorder(m), &outcome->rows[i], failure);
}

static bool measure_on(const run_request *request, meter *m, backend *b, const config *c,
                       run_outcome *outcome, error *err) {
    const effort e = effort_default(&b->info, request->verify_every_stream);
    row made;
    meter_measure(m, b, c, &e, &made, err);
    if (err->status == STATUS_STOPPED) return false;
    if (err->status == STATUS_WRONG) doubt_earlier_rows(outcome, m, &made, err);
    if (err->status)
        error_prefix(err, "%s%s", err->status == STATUS_WRONG ? "wrong count on " : "", b->info.id);
    if (err->status == STATUS_UNFIT) return false;
    outcome->rows = grow(outcome->rows, outcome->row_count, sizeof *outcome->rows);
    outcome->rows[outcome->row_count] = made;
    outcome->row_count++;
    if (err->status) return false;
    if (b->members) note_members(outcome, b);
    if (!b->info.gpu && c->kernel == KERNEL_TUNED)
        outcome->tuned_rate = fmax(outcome->tuned_rate, row_whole_rate(&made));
    return true;
}

static uint64_t tuned_part(const job *j, uint32_t threads) {
    if (!j->sampler) return (uint64_t)threads * TUNED_PI_PART_PER_THREAD;
    return divide_up(j->sampler->facts.default_points, TUNED_PARTS_IN_DEFAULT) * threads;
}

static uint64_t scalar_part(const job *j) {
    return j->sampler ? divide_up(j->sampler->facts.default_points, SCALAR_PARTS_IN_DEFAULT) : SCALAR_PI_PART;
}

/* Beside a GPU, the CPU is timed on a part of a job that would take it long. */
static bool measure_unasked_cpu(const run_request *request, meter *m, const config *c, run_outcome *outcome,
                                error *err) {
    backend *cpu = request->devices->at[UNASKED_CPU];
    const uint64_t part = tuned_part(&c->job, cpu->info.threads);
    const bool known_short = c->job.sampler && c->job.points <= c->job.sampler->facts.default_points;
    if (c->kernel != KERNEL_TUNED || c->job.points <= part || known_short)
        return measure_on(request, m, cpu, c, outcome, err);
    double rate;
    if (!meter_rate_of_part(cpu, c, part, &rate, err)) return false;
    if ((double)c->job.points / rate <= LONGEST_UNASKED_CPU_S)
        return measure_on(request, m, cpu, c, outcome, err);
    const row described = describe_as_row(&cpu->info, c);
    outcome->tuned_rate = fmax(outcome->tuned_rate, rate);
    outcome->tuned_on_part = true;
    outcome->tuned_launch = row_show_launch(&described);
    return true;
}

static bool measure_item(const run_request *request, meter *m, const plan_item *item, run_outcome *outcome,
                         error *err) {
    if (request->cpu_unasked && item->device == UNASKED_CPU && outcome->row_count)
        return measure_unasked_cpu(request, m, &item->config, outcome, err);
    return measure_on(request, m, request->devices->at[item->device], &item->config, outcome, err);
}

bool run_job(const run_request *request, meter *m, size_t index, run_outcome *outcome, error *err) {
    const plan *p = request->plan;
    const job *j = &p->items[index].config.job;
    *outcome = (run_outcome){.job = *j, .tuned_rate = NAN};
    bool cpu_was_planned = false;
    for (size_t i = index; i < p->count; i++) {
        if (job_order(&p->items[i].config.job, j) != 0) continue;
        if (!measure_item(request, m, &p->items[i], outcome, err)) return false;
        if (p->items[i].device == UNASKED_CPU) cpu_was_planned = true;
    }
    const config tuned = tuned_baseline(j), scalar = scalar_baseline(j);
    /* The plan leaves the CPU out where the user named only a GPU's kernels. It is still the baseline. */
    if (request->cpu_unasked && !cpu_was_planned) {
        if (!measure_unasked_cpu(request, m, &tuned, outcome, err)) return false;
    }
    return meter_rate_of_part(meter_cpu(m), &scalar, scalar_part(j), &outcome->scalar_rate, err);
}

void run_outcome_free(run_outcome *outcome) {
    free(outcome->rows);
    free(outcome->members);
}
