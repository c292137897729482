#include "bench/compare/gate.h"

#include "bench/compare/edits.h"
#include "bench/compare/rows.h"
#include "bench/compare/wording.h"

#include <math.h>
#include <stdlib.h>

/* A pass shows that nothing is slower by more than this many limits, even at the far end of its interval. */
#define LIMITS_OF_DOUBT 2

enum { FEWEST_SAMPLES_ALONE = 3 }; /* for one row to fail a gate: a median of three outvotes one hiccup */

static const status_code statuses[GATE_OBJECTIONS] = {[GATE_WRONG] = STATUS_WRONG,
                                                      [GATE_FAILED] = STATUS_FAILED,
                                                      [GATE_MISSING] = STATUS_FAILED,
                                                      [GATE_SLOWER] = STATUS_SLOW,
                                                      [GATE_SHARED] = STATUS_INCONCLUSIVE,
                                                      [GATE_UNSURE] = STATUS_INCONCLUSIVE,
                                                      [GATE_NEW_ESTIMATE] = STATUS_INCONCLUSIVE};

/* The reason begins with the source's name. */
__attribute__((format(printf, 4, 5))) static void object(gate *g, gate_objection objection, const source *s,
                                                         const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *rest = text_vformat(format, arguments);
    va_end(arguments);
    char *name = wording_device(s);
    char *reason = text_format("%s %s.", name, rest);
    text_list *reasons = &g->reasons[objection];
    if (s->machine == 0 && text_list_has(reasons, reason))
        free(reason); /* a device of the baseline comes up once for each later one */
    else
        text_list_add(reasons, reason);
    free(name);
    free(rest);
}

/* Objects if there are any items, and frees them. */
static void object_to_each(gate *g, gate_objection objection, const source *s, const char *lead,
                           text_list *items) {
    char *joined = wording_join(items);
    if (items->count) object(g, objection, s, "%s %s", lead, joined);
    free(joined);
    text_list_free(items);
}

static void judge_status(gate *g, const source *s, row_status status, gate_objection objection) {
    size_t count = 0;
    for (size_t i = 0; i < s->rows.count; i++)
        if (s->rows.at[i]->status == (int)status) count++;
    if (!count) return;
    const char *reason = source_find_status(s, status)->reason;
    object(g, objection, s, "has %s %s row%s%s%s", show_count(count).text, row_status_names[status],
           count == 1 ? "" : "s", *reason ? ": " : "", reason);
}

static void judge_rows(gate *g, const dataset *d) {
    error counts = {0};
    if (!dataset_check_counts(d, &counts))
        text_list_add(&g->reasons[GATE_WRONG], text_format("%s.", counts.message));
    for (size_t i = 0; i < d->source_count; i++) {
        const source *s = &d->sources[i];
        judge_status(g, s, ROW_WRONG, GATE_WRONG);
        if (s->machine > 0) judge_status(g, s, ROW_FAILED, GATE_FAILED);
    }
}

/* A launch that is skipped with other threads or instructions is lost too, unless another row measures it. */
static bool was_ok_and_is_lost(const device_change *device, const row *skipped) {
    const row_list *before = &device->base->sorted;
    const row_list *now = &device->other->sorted;
    if (row_list_find(before, skipped, row_order_setup).count)
        return !row_list_find(now, skipped, row_order_setup).count;
    return row_list_find(before, skipped, matching_order_launch).count &&
           !row_list_find(now, skipped, matching_order_launch).count;
}

static void judge_skipped(gate *g, const device_change *device) {
    const row_list *rows = &device->other->rows;
    const row *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < rows->count; i++) {
        if (rows->at[i]->status != ROW_SKIPPED || !was_ok_and_is_lost(device, rows->at[i])) continue;
        if (!first) first = rows->at[i];
        count++;
    }
    if (!first) return;
    object(g, GATE_MISSING, device->other, "skipped %s that the baseline measured%s%s",
           show_many(count, "row").text, *first->reason ? ": " : "", first->reason);
}

/* Which kernels, generators and precisions something holds for. */
typedef struct {
    bool has[KERNEL_COUNT][PAIR_COUNT];
} work_set;

/* A kernel is named alone if the set has all that the source measured with it. */
static text_list name_work(const work_set *set, const source *s) {
    text_list names = {0};
    for (int kernel = 0; kernel < KERNEL_COUNT; kernel++) {
        size_t in_set = 0;
        size_t left_over = 0;
        for (int pair = 0; pair < PAIR_COUNT; pair++) {
            if (set->has[kernel][pair])
                in_set++;
            else if (s->ok[kernel][pair].count)
                left_over++;
        }
        if (in_set > 1 && !left_over) {
            text_list_add(&names, text_format("all of %s", kernel_names[kernel]));
            continue;
        }
        for (int pair = 0; pair < PAIR_COUNT; pair++)
            if (set->has[kernel][pair]) text_list_add(&names, must(strdup(wording_work(kernel, pair).text)));
    }
    return names;
}

static void judge_coverage(gate *g, const device_change *device) {
    work_set missing = {0};
    work_set unproven = {0};
    for (size_t i = 0; i < device->base->rows.count; i++) {
        const row *r = device->base->rows.at[i];
        const int pair = row_pair(r);
        if (r->status == ROW_SKIPPED || changes_find_work(device, r->kernel, pair)) continue;
        const bool baseline_failed = !device->base->ok[r->kernel][pair].count;
        if (baseline_failed && device->other->ok[r->kernel][pair].count)
            unproven.has[r->kernel][pair] = true;
        else
            missing.has[r->kernel][pair] = true;
    }
    text_list names = name_work(&missing, device->base);
    object_to_each(g, GATE_MISSING, device->other, "lacks the baseline's jobs for", &names);
    names = name_work(&unproven, device->base);
    object_to_each(g, GATE_UNSURE, device->base, "failed in the baseline, so nothing can judge", &names);
}

static bool is_shared(const row *r) { return text_has_word(r->flags, "shared"); }

static size_t count_shared(const row_list *rows) {
    size_t count = 0;
    for (size_t i = 0; i < rows->count; i++)
        if (is_shared(rows->at[i])) count++;
    return count;
}

/* A card's flag comes from its driver, and is certain. A CPU's is inferred, and a quiet run gets a few. */
static bool run_was_shared(const source *s) { return s->gpu ? count_shared(&s->rows) > 0 : s->shared; }

/* Even those few would hide a slowdown, if they are the baseline's and a ratio rests on them. */
static bool rests_on_shared_rows(const device_change *device) {
    for (size_t i = 0; i < device->work_count; i++) {
        const match_list matches = changes_judged_matches(&device->work[i]);
        size_t shared = 0;
        for (size_t k = 0; k < matches.count; k++)
            if (is_shared(matches.at[k].base)) shared++;
        if (2 * shared >= matches.count) return true;
    }
    return false;
}

static void judge_sharing(gate *g, const device_change *device) {
    static const char advice[] = "was shared with another process; measure it again when it is idle";
    if (run_was_shared(device->other)) object(g, GATE_SHARED, device->other, "%s", advice);
    if (run_was_shared(device->base) || rests_on_shared_rows(device))
        object(g, GATE_SHARED, device->base, "%s", advice);
}

static void judge_edit(gate *g, const device_change *device) {
    if (edits_gain(device) != 1) g->by_error = true;
    if (device->edit.text_differs && !device->edit.estimates_agree)
        object(g, GATE_NEW_ESTIMATE, device->other, "%s",
               "no longer estimates what the baseline did; if that is meant, measure a new baseline");
}

typedef enum { SPEED_WITHIN, SPEED_UNSURE, SPEED_SLOWER } speed_finding;

static speed_finding judge_ratio(interval ratio, double limit) {
    if (ratio.median < 1 - limit) return ratio.high < 1 ? SPEED_SLOWER : SPEED_UNSURE;
    return ratio.low < 1 - LIMITS_OF_DOUBT * limit ? SPEED_UNSURE : SPEED_WITHIN;
}

static interval scaled(interval ratio, double factor) {
    return (interval){ratio.median * factor, ratio.low * factor, ratio.high * factor};
}

/* A mean can hide one launch that has collapsed. Only a card's counting is steady enough to judge a single
 * row by. Returns NULL unless a row is surely slower by more than a pass allows. */
static char *describe_collapsed_row(const device_change *device, const work_change *work, double limit,
                                    ratio_noise noise) {
    if (!work->row_by_row || !device->other->gpu) return NULL;
    const row *worst = NULL;
    double worst_ratio = 1;
    for (size_t i = 0; i < work->rows.matches.count; i++) {
        const match m = work->rows.matches.at[i];
        if (min_u64(m.base->samples, m.other->samples) < FEWEST_SAMPLES_ALONE) continue;
        if (ratio_is_too_short(m, TIMED_COUNTING)) continue;
        const interval ratio = scaled(ratio_of_match(m, TIMED_COUNTING, noise), edits_gain(device));
        const bool collapsed = ratio.high < 1 - LIMITS_OF_DOUBT * limit;
        if (!collapsed || ratio.median >= worst_ratio) continue;
        worst = m.other;
        worst_ratio = ratio.median;
    }
    if (!worst) return NULL;
    return text_format("%s (%s for %s points on %s)", wording_work(work->kernel, work->pair).text,
                       wording_change(worst_ratio).text, show_size(worst->points).text,
                       row_show_launch(worst).text);
}

typedef struct {
    speed_finding finding;
    timed_part part;
    interval ratio;
} speed_ruling;

/* By counting or by the whole job, whichever is worse. */
static speed_ruling judge_work(const work_change *work, double gain, double limit) {
    const interval counting = scaled(work->counting, gain);
    const interval whole_job = scaled(work->whole_job, gain);
    const speed_ruling by_counting = {judge_ratio(counting, limit), TIMED_COUNTING, counting};
    const speed_ruling by_whole_job = {judge_ratio(whole_job, limit), TIMED_WHOLE_JOB, whole_job};
    if (by_whole_job.finding > by_counting.finding) return by_whole_job;
    const bool whole_job_says_more =
        by_whole_job.finding == by_counting.finding && work->part == TIMED_WHOLE_JOB;
    return whole_job_says_more ? by_whole_job : by_counting;
}

static char *describe_ruling(const work_change *work, speed_ruling ruling) {
    const shown figure = ruling.finding == SPEED_SLOWER
                             ? wording_change(ruling.ratio.median)
                             : show("%s times the speed", wording_range(ruling.ratio).text);
    return text_format("%s (%s%s)", wording_work(work->kernel, work->pair).text,
                       ruling.part == TIMED_WHOLE_JOB ? "whole job " : "", figure.text);
}

static void judge_speed(gate *g, const device_change *device) {
    const double gain = edits_gain(device);
    const ratio_noise row_noise = rows_noise(device);
    text_list slower = {0};
    text_list unsure = {0};
    for (size_t i = 0; i < device->work_count; i++) {
        const work_change *work = &device->work[i];
        const speed_ruling ruling = judge_work(work, gain, g->limit);
        g->judged++;
        if (ruling.finding == SPEED_SLOWER) {
            text_list_add(&slower, describe_ruling(work, ruling));
            continue;
        }
        char *collapsed = describe_collapsed_row(device, work, g->limit, row_noise);
        if (collapsed)
            text_list_add(&slower, collapsed);
        else if (ruling.finding == SPEED_UNSURE)
            text_list_add(&unsure, describe_ruling(work, ruling));
    }
    object_to_each(g, GATE_SLOWER, device->other,
                   gain == 1 ? "is past the limit for" : "reaches a given error too slowly for", &slower);
    object_to_each(g, GATE_UNSURE, device->other, "is too uncertain to judge for", &unsure);
}

gate gate_judge(const changes *c, double limit) {
    gate g = {.limit = limit};
    judge_rows(&g, c->data);
    for (size_t i = 0; i < c->alone.count; i++) {
        const counterpart *alone = &c->alone.at[i];
        if (alone->base)
            object(&g, GATE_MISSING, alone->base, "has no counterpart in %s",
                   c->data->machines[alone->machine].label);
    }
    for (size_t i = 0; i < c->device_count; i++) {
        const device_change *device = &c->devices[i];
        const bool baseline_lacks_its_kind = device->base->gpu != device->other->gpu;
        if (baseline_lacks_its_kind) continue;
        if (device->stands_for_base) judge_coverage(&g, device);
        judge_skipped(&g, device);
        judge_sharing(&g, device);
        judge_edit(&g, device);
        judge_speed(&g, device);
    }
    if (!g.judged && gate_status(&g) == STATUS_OK)
        text_list_add(&g.reasons[GATE_MISSING], must(strdup("The baseline has no ok row to judge by.")));
    return g;
}

void gate_free(gate *g) {
    for (int objection = 0; objection < GATE_OBJECTIONS; objection++) text_list_free(&g->reasons[objection]);
}

status_code gate_status(const gate *g) {
    for (int objection = 0; objection < GATE_OBJECTIONS; objection++)
        if (g->reasons[objection].count) return statuses[objection];
    return STATUS_OK;
}

static shown show_objection(const gate *g, gate_objection objection) {
    switch (objection) {
    case GATE_WRONG: return show("wrong results");
    case GATE_FAILED: return show("failed rows");
    case GATE_MISSING: return show("missing work");
    case GATE_SLOWER: return show("over %.4g%% slower", 100 * g->limit);
    case GATE_NEW_ESTIMATE: return show("new estimate");
    case GATE_SHARED: return show("shared device");
    default: return show("too much noise");
    }
}

void gate_write(const page *p, gate *g, bool all) {
    const status_code status = gate_status(g);
    char *objections = NULL;
    if (status != STATUS_OK) page_paragraph(p, "Why this does not pass a limit of %.4g%%:", 100 * g->limit);
    for (gate_objection objection = 0; objection < GATE_OBJECTIONS; objection++) {
        if (!g->reasons[objection].count) continue;
        text_append(&objections, "%s%s", objections ? "; " : "", show_objection(g, objection).text);
        wording_write_list(p, &g->reasons[objection], all);
    }
    if (status == STATUS_OK && g->by_error)
        fprintf(p->out,
                "PASS: nothing is missing, and nothing is over %.4g%% slower to reach a given error\n",
                100 * g->limit);
    else if (status == STATUS_OK)
        fprintf(p->out, "PASS: nothing is missing, and nothing is over %.4g%% slower in %s\n", 100 * g->limit,
                show_many(g->judged, "comparison").text);
    else
        fprintf(p->out, "%s: %s\n", status == STATUS_INCONCLUSIVE ? "INCONCLUSIVE" : "FAIL", objections);
    free(objections);
}
