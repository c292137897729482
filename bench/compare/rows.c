#include "bench/compare/rows.h"

#include "bench/compare/wording.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

ratio_noise rows_noise(const device_change *device) {
    ratio_noise noise = {0};
    size_t rows = 0;
    for (size_t i = 0; i < device->work_count; i++) {
        rows += device->work[i].rows.matches.count;
        /* One row is one moment, in which neighbours can do all that they ever do. */
        if (device->work[i].noise.neighbours > 0) noise.neighbours = -log(NEIGHBOURS_LEAVE);
    }
    noise.z = ratio_z(rows);
    return noise;
}

static void add_unmatched(row_list *unmatched, const row_list *rows, const work_change *work, bool of_base) {
    const row_order order = work && work->row_by_row ? row_order_setup : row_order_workload;
    row_list matched = {0};
    for (size_t i = 0; work && i < work->rows.matches.count; i++) {
        const match m = work->rows.matches.at[i];
        row_list_add(&matched, of_base ? m.base : m.other);
    }
    row_list_sort(&matched, order);
    for (size_t i = 0; i < rows->count; i++)
        if (!row_list_find(&matched, rows->at[i], order).count) row_list_add(unmatched, rows->at[i]);
    free(matched.at);
}

row_list rows_unmatched(const device_change *device, const source *side) {
    row_list unmatched = {0};
    for (int kernel = 0; kernel < KERNEL_COUNT; kernel++) {
        for (int pair = 0; pair < PAIR_COUNT; pair++) {
            const row_list rows = matching_rows_of(side, kernel, pair);
            add_unmatched(&unmatched, &rows, changes_find_work(device, kernel, pair), side == device->base);
        }
    }
    return unmatched;
}

static shown show_setup(const row *r) {
    if (row_is_gpu(r)) return show("%s%s%.12s", row_show_launch(r).text, *r->isa ? ", " : "", r->isa);
    return show("%" PRIu64 " x %" PRIu64 ", %s", r->grid, r->block, row_show_launch(r).text);
}

static void add_speeds(table *t, match m, ratio_noise noise) {
    const timed_part part = match_part(m);
    const interval ratio = ratio_of_match(m, part, noise);
    table_add(t, show_rate(timed_rate(m.base, part)).text);
    table_add(t, show_rate(timed_rate(m.other, part)).text);
    table_add(t, isnan(ratio.median) ? "" : wording_ratio(ratio.median).text);
}

static void write_best_launches(const page *p, const device_change *device) {
    table t = table_new("kernel|generator|>points|best launch|>baseline|>speed|>ratio");
    for (size_t i = 0; i < device->work_count; i++) {
        const work_change *work = &device->work[i];
        table_add(&t, kernel_names[work->kernel]);
        table_add(&t, pair_name(work->pair));
        table_add(&t, show_size(work->lead.other->points).text);
        table_add(&t, row_show_launch(work->lead.other).text);
        add_speeds(&t, work->lead, work->noise);
    }
    page_paragraph(p, "Each side at its best launch:");
    page_table(p, &t);
}

static void write_work_rows(const page *p, const work_change *work, ratio_noise noise) {
    table t = table_new(">points|seed|launch|>baseline|>speed|>ratio|verdict");
    const match_list *matches = &work->rows.matches;
    for (size_t i = 0; i < matches->count; i++) {
        const match m = matches->at[i];
        table_add(&t, show_size(m.other->points).text);
        table_add(&t, work->row_by_row ? show("%" PRIu64, m.other->seed).text : "");
        table_add(&t, show_setup(m.other).text);
        add_speeds(&t, m, noise);
        table_add(&t, ratio_verdict_names[ratio_judge(ratio_of_match(m, match_part(m), noise))]);
    }
    page_paragraph(p, "%s, %s, %s:", wording_work(work->kernel, work->pair).text,
                   timed_part_names[match_list_part(matches)],
                   work->row_by_row ? "row by row" : "at the best launch for each size");
    page_table(p, &t);
}

void rows_write_matched(const page *p, const changes *c) {
    for (size_t i = 0; i < c->device_count; i++) {
        const device_change *device = &c->devices[i];
        if (!device->work_count) continue;
        page_heading(p, "The rows of %s (%s) against %s (%s)", device->other->name,
                     device->other->first->device_name, device->base->name, device->base->first->device_name);
        write_best_launches(p, device);
        const ratio_noise noise = rows_noise(device);
        for (size_t k = 0; k < device->work_count; k++) write_work_rows(p, &device->work[k], noise);
    }
}

static void write_rows_alone(const page *p, const source *side, const char *lacking, const row_list *rows) {
    if (!rows->count) return;
    table t = table_new("kernel|generator|>points|seed|launch|>counting");
    for (size_t i = 0; i < rows->count; i++) {
        const row *r = rows->at[i];
        table_add(&t, kernel_names[r->kernel]);
        table_add(&t, pair_name(row_pair(r)));
        table_add(&t, show_size(r->points).text);
        table_addf(&t, "%" PRIu64, r->seed);
        table_add(&t, show_setup(r).text);
        table_add(&t, show_rate(r->points_per_s).text);
    }
    page_paragraph(p, "Rows of %s that have no counterpart in %s:", side->name, lacking);
    page_table(p, &t);
}

static void list_unmatched(const page *p, const changes *c) {
    for (size_t i = 0; i < c->device_count; i++) {
        const device_change *device = &c->devices[i];
        const row_list of_base = rows_unmatched(device, device->base);
        const row_list of_other = rows_unmatched(device, device->other);
        write_rows_alone(p, device->base, device->other->name, &of_base);
        write_rows_alone(p, device->other, device->base->name, &of_other);
        free(of_base.at);
        free(of_other.at);
    }
    for (size_t i = 0; i < c->alone.count; i++) {
        const counterpart *alone = &c->alone.at[i];
        const source *side = alone->base ? alone->base : alone->other;
        write_rows_alone(p, side, c->data->machines[alone->base ? alone->machine : 0].label, &side->sorted);
    }
}

static size_t count_unmatched(const changes *c) {
    size_t count = 0;
    for (size_t i = 0; i < c->device_count; i++) {
        const device_change *device = &c->devices[i];
        count += device->base->sorted.count + device->other->sorted.count;
        for (size_t k = 0; k < device->work_count; k++)
            count -= device->work[k].rows.base_rows + device->work[k].rows.other_rows;
    }
    for (size_t i = 0; i < c->alone.count; i++) {
        const counterpart *alone = &c->alone.at[i];
        count += (alone->base ? alone->base : alone->other)->sorted.count;
    }
    return count;
}

void rows_write_unmatched(const page *p, const changes *c, bool listed) {
    const size_t count = count_unmatched(c);
    if (!count) return;
    if (listed)
        list_unmatched(p, c);
    else
        page_paragraph(p, "%s unmatched; --unmatched lists them.", show_many(count, "row").text);
}
