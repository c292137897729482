/* pibench run. */
#include "bench/cli/commands.h"

#include "bench/cli/setup.h"
#include "bench/run/run.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#define NOTICEABLE_S 1e-3 /* in a shorter job, an idle card costs nothing worth mentioning */

static void print_pi(const page *p, const run_outcome *outcome) {
    const job *j = &outcome->job;
    const row *first = &outcome->rows[0];
    page_paragraph(p, "%s, seed %" PRIu64 ": %s points in %s streams", pair_name(row_pair(first)), j->seed,
                   show_size(j->points).text, show_count(job_streams(j)).text);
    fprintf(p->out, "  pi    %.9f (off by %+.1e; expected error %.1e)\n", first->pi, first->pi - PI,
            job_standard_error(j->points));
    shown proof = show("checked by replay on the CPU");
    if (outcome->row_count > 1) proof = show("all %zu counts agree", outcome->row_count);
    fprintf(p->out, "  hits  %" PRIu64 " (%s)\n\n", first->hits, proof.text);
}

/* Enough digits to show the first three of the error. */
static int digits_for(const row *r) {
    enum { DIGITS_OF_ERROR = 3, FEWEST = 6, WITH_NO_ERROR = 12, ALL_OF_A_DOUBLE = 17 };
    const double digits = floor(log10(fabs(r->estimate))) - floor(log10(r->std_error)) + DIGITS_OF_ERROR;
    const double most = isfinite(digits) ? ALL_OF_A_DOUBLE : WITH_NO_ERROR;
    return (int)fmin(fmax(digits, FEWEST), most);
}

static void print_sampler(const page *p, const run_outcome *outcome) {
    static const char *const proofs[] = {
        [VERIFIED_EXACT] = "streams replayed on the CPU gave the same bits",
        [VERIFIED_ROUNDING] = "streams replayed on the CPU agree within rounding",
        [VERIFIED_STATISTICAL] = "the sampler magnifies rounding, so replays agree only within chance"};
    const job *j = &outcome->job;
    const row *first = &outcome->rows[0];
    char *model = row_describe_model(first);
    page_paragraph(p, "%s, %s, seed %" PRIu64 ": %s samples in %s streams", model, pair_name(row_pair(first)),
                   j->seed, show_size(j->points).text, show_count(job_streams(j)).text);
    free(model);
    fprintf(p->out, "  estimate  %.*g", digits_for(first), first->estimate);
    if (!isnan(first->std_error)) fprintf(p->out, " +- %.3g (standard error)", first->std_error);
    fprintf(p->out, "\n  verified  %s: %s\n\n", first->verified, proofs[job_profile(j)->verified[j->math]]);
}

static void print_times(const page *p, const run_outcome *outcome) {
    table t = table_new("device|kernel|launch|>seeding|>counting|>rate|>whole job|>vs one core|>vs CPU");
    for (size_t i = 0; i < outcome->row_count; i++) {
        const row *r = &outcome->rows[i];
        table_add(&t, r->device);
        table_add(&t, kernel_names[r->kernel]);
        table_add(&t, row_show_launch(r).text);
        table_add(&t, show_seconds(r->setup.median).text);
        table_add(&t, show_seconds(r->time.median).text);
        table_add(&t, show_rate(r->points_per_s).text);
        table_add(&t, show_seconds(r->total.median).text);
        table_add(&t, show_ratio(row_whole_rate(r) / outcome->scalar_rate).text);
        table_add(&t, row_is_gpu(r) ? show_ratio(row_whole_rate(r) / outcome->tuned_rate).text : "");
    }
    page_table(p, &t);
    for (size_t i = 0; i < outcome->row_count; i++) {
        const row *r = &outcome->rows[i];
        const shown notes = row_show_notes(r);
        if (*notes.text)
            page_paragraph(p, "Notes on %s, %s: %s.", r->device, kernel_names[r->kernel], notes.text);
    }
}

static void print_members(const page *p, const run_outcome *outcome) {
    table t = table_new("member|device|>share|>rate");
    for (size_t i = 0; i < outcome->member_count; i++) {
        const member_share *member = &outcome->members[i];
        table_addf(&t, "%u of %s", member->number, member->team->id);
        table_addf(&t, "%s, %s", member->info->id, member->info->name);
        table_addf(&t, "%.1f%%", 100 * member->share);
        table_add(&t, show_rate(member->points_per_s).text);
    }
    page_table(p, &t);
}

static void print_baselines(const page *p, const device_list *devices, const run_outcome *outcome) {
    char *text = NULL;
    for (size_t d = 0; d < devices->count; d++)
        text_append(&text, "%s is %s. ", devices->at[d]->info.id, devices->at[d]->info.name);
    text_append(&text,
                "Speed-ups are for the whole job. One core runs plain C at %s, timed on a part of the job.",
                show_rate(outcome->scalar_rate).text);
    if (outcome->tuned_on_part)
        text_append(&text, " All cores (%s) were timed on a part too, at %s; --device gpu,cpu runs it all.",
                    outcome->tuned_launch.text, show_rate(outcome->tuned_rate).text);
    page_paragraph(p, "%s", text);
    free(text);
}

static void print_small_grid_advice(const page *p, const run_outcome *outcome) {
    for (size_t i = 0; i < outcome->row_count; i++) {
        const row *r = &outcome->rows[i];
        const bool mostly_idle = row_is_gpu(r) && r->grid < r->multiprocessors / 2;
        if (!mostly_idle || r->time.median < NOTICEABLE_S) continue;
        page_paragraph(p,
                       "A block runs on one multiprocessor, so --grid %" PRIu64 " uses %" PRIu64
                       " of this card's %" PRIu64
                       ", and can lose to a CPU core. Try --grid 4sm --points %" PRIu64 ", or pibench tune.",
                       r->grid, r->grid, r->multiprocessors, r->points);
        return;
    }
}

static void print_outcome(const command_setup *s, const run_outcome *outcome) {
    if (outcome->job.sampler)
        print_sampler(&s->page, outcome);
    else
        print_pi(&s->page, outcome);
    print_times(&s->page, outcome);
    print_members(&s->page, outcome);
    print_baselines(&s->page, &s->devices, outcome);
    print_small_grid_advice(&s->page, outcome);
}

static bool run_and_print(command_setup *s, const run_request *request, size_t index, error *err) {
    run_outcome outcome = {0};
    run_job(request, s->meter, index, &outcome, err);
    console_clear(&s->notices);
    for (size_t i = 0; i < outcome.row_count; i++) writer_add(&s->out, &outcome.rows[i], err);
    if (!err->status && outcome.row_count) print_outcome(s, &outcome);
    run_outcome_free(&outcome);
    return !err->status;
}

static bool run_all(command_setup *s, ranks *all, error *err) {
    const options *o = s->options;
    if (!setup_open(s, all, FIRST_GPU_AND_CPU, false, err)) return false;
    if (!setup_plan(s, PRESET_NONE, o->axes, err)) return false;
    if (!run_check_plan(&s->plan, err)) return false;
    const bool cpu_unasked = !o->devices.count && devices_kinds(&s->devices) == ON_BOTH;
    const run_request request = {&s->devices, &s->plan, cpu_unasked, o->verify == VERIFY_FULL};
    compile_list baselines = {0};
    run_list_baselines(&request, s->meter, &baselines);
    if (!setup_compile(s, &baselines, err)) return false;
    if (!setup_output(s, o->output, err)) return false;
    for (size_t i = 0; i < s->plan.count; i++) {
        if (!run_is_first_of_job(&s->plan, i)) continue;
        if (!run_and_print(s, &request, i, err)) return false;
    }
    return true;
}

bool command_run(const options *o, ranks *all, error *err) {
    command_setup s;
    setup_start(&s, o);
    run_all(&s, all, err);
    return setup_close(&s, err);
}
