#include "bench/compare/compare.h"

#include "bench/compare/gate.h"
#include "bench/compare/problems.h"
#include "bench/compare/ranking.h"
#include "bench/compare/rows.h"
#include "bench/compare/spreadsheet.h"

#include <math.h>
#include <stdlib.h>

static bool has_gate(const compare_request *request) { return !isnan(request->slower_limit); }

static bool has_work_in_common(const changes *c, size_t machine) {
    for (size_t i = 0; i < c->device_count; i++)
        if (c->devices[i].other->machine == machine && c->devices[i].work_count) return true;
    return false;
}

static bool check_in_common(const changes *c, error *err) {
    const dataset *d = c->data;
    if (d->machine_count == 1 && !c->device_count)
        return fail(err, STATUS_USAGE,
                    "there is one device and nothing to compare it with; give two files or more");
    for (size_t machine = d->machine_count > 1 ? 1 : 0; machine < d->machine_count; machine++) {
        if (has_work_in_common(c, machine)) continue;
        return fail(
            err, STATUS_USAGE,
            "%.200s and %.200s have no ok rows of one sampler, kernel, generator, precision and points "
            "in common; run the same sweep or any preset on both",
            d->machines[0].label, d->machines[machine].label);
    }
    return true;
}

/* The same devices ran well on both sides, and were only asked different things. */
static bool ran_unrelated_sweeps(const changes *c, const gate *g) {
    if (g->judged || c->alone.count || g->reasons[GATE_WRONG].count || g->reasons[GATE_FAILED].count)
        return false;
    for (size_t i = 0; i < c->device_count; i++) {
        const device_change *device = &c->devices[i];
        if (!device->base->sorted.count || device->other->sorted.count < device->other->rows.count)
            return false;
    }
    return true;
}

static void write_unranked_machines(const page *p, const dataset *d, const source_set *ranked) {
    bool *has_line = allocate(d->machine_count, sizeof *has_line);
    for (size_t i = 0; i < ranked->count; i++) has_line[ranked->at[i]->machine] = true;
    for (size_t machine = 0; machine < d->machine_count; machine++)
        if (!has_line[machine])
            page_paragraph(p, "%s has no card to rank with these.", d->machines[machine].label);
    free(has_line);
}

/* What a buyer must know besides the ranking. */
static void write_ranking_caveats(const page *p, const changes *c, const ranking_list *rankings) {
    source_set ranked = {0};
    for (size_t i = 0; i < rankings->count; i++)
        for (size_t k = 0; k < rankings->at[i].count; k++)
            source_set_add(&ranked, rankings->at[i].cards[k].card);
    write_unranked_machines(p, c->data, &ranked);
    changes_write_edits(p, c, CHANGES_EVERY_MACHINE, false);
    problems_write_for(p, &ranked, false);
    page_paragraph(p, "--all compares every device, kernel and generator.");
    free(ranked.at);
}

static void write_changes(const page *p, const changes *c, bool all) {
    changes_write(p, c, all);
    const source_set every = source_set_of_all(c->data);
    problems_write_for(p, &every, all);
    free(every.at);
    if (all) rows_write_matched(p, c);
}

/* A gate asks what changed, whatever the hardware, so only prices bring a ranking to it. */
static void write_for_people(const page *p, const changes *c, const compare_request *request) {
    ranking_list rankings = {0};
    if (!has_gate(request) || prices_given(request->prices))
        rankings = ranking_make(c->data, request->prices);
    const bool ranked = ranking_is_wanted(&rankings, request->prices);
    for (size_t i = 0; ranked && i < rankings.count; i++) ranking_write(p, &rankings.at[i]);

    const bool only_ranked = ranked && !request->all && !has_gate(request);
    if (only_ranked)
        write_ranking_caveats(p, c, &rankings);
    else
        write_changes(p, c, request->all);
    if (!only_ranked || request->unmatched) rows_write_unmatched(p, c, request->unmatched);
    ranking_free(&rankings);
}

static void write_comparison(const page *p, const changes *c, const compare_request *request) {
    if (p->style == STYLE_CSV)
        spreadsheet_write(p->out, c, request->prices, request->unmatched);
    else
        write_for_people(p, c, request);
}

static void write_verdict(const page *p, const changes *c, gate *g, const compare_request *request) {
    if (p->style != STYLE_CSV) {
        gate_write(p, g, request->all);
        return;
    }
    fflush(p->out); /* the two streams may end up in one file */
    const page notes = {request->notes, STYLE_TERMINAL};
    const size_t later = c->data->machine_count == 2 ? 1 : CHANGES_EVERY_MACHINE;
    changes_write_edits(&notes, c, later, request->all);
    changes_write_differences(&notes, c, later, request->all);
    gate_write(&notes, g, request->all);
}

static bool compare_with_gate(const page *p, const changes *c, const compare_request *request, error *err) {
    if (c->data->machine_count < 2)
        return fail(err, STATUS_USAGE,
                    "--fail-if-slower needs two machines; give two files, or one with two labels");
    gate g = gate_judge(c, request->slower_limit);
    const status_code status = gate_status(&g);
    if (ran_unrelated_sweeps(c, &g) && !check_in_common(c, err)) {
        gate_free(&g);
        return false;
    }
    write_comparison(p, c, request);
    write_verdict(p, c, &g, request);
    gate_free(&g);
    if (status != STATUS_OK) return fail(err, status, "%s", "");
    return true;
}

static bool compare_without_gate(const page *p, const changes *c, const compare_request *request,
                                 error *err) {
    if (!dataset_check_counts(c->data, err)) return false;
    error unrelated = {0};
    if (check_in_common(c, &unrelated)) write_comparison(p, c, request);
    if (!dataset_check_no_wrong_row(c->data, err)) return false;
    if (unrelated.status) return fail(err, unrelated.status, "%s", unrelated.message);
    return true;
}

bool compare_write(const page *p, const dataset *d, const compare_request *request, error *err) {
    changes c = changes_make(d);
    const bool ok = has_gate(request) ? compare_with_gate(p, &c, request, err)
                                      : compare_without_gate(p, &c, request, err);
    changes_free(&c);
    return ok;
}
