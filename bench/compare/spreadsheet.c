#include "bench/compare/spreadsheet.h"

#include "bench/compare/rows.h"
#include "bench/text/escape.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* Scripts rely on these. A new column goes at the end. */
static const char headings[] =
    "kind,kernel,rng,precision,points,rows,"
    "baseline_label,baseline_device,baseline_seed,baseline_grid,baseline_block,baseline_threads,baseline_isa,"
    "baseline_ranks,baseline_points_per_s,baseline_points_per_joule,baseline_points_per_cycle,"
    "baseline_points_per_s_per_price,"
    "label,device,seed,grid,block,threads,isa,ranks,points_per_s,points_per_joule,points_per_cycle,"
    "points_per_s_per_price,"
    "ratio,ratio_low,ratio_high,verdict,"
    "compared,sampler,defines,math,baseline_host,baseline_bus_id,host,bus_id\n";

typedef struct {
    FILE *out;
    const price_list *prices;
    const source *base, *other; /* of the lines being written; either may be NULL */
} spreadsheet;

typedef struct {
    const char *kind;
    const row *about; /* gives the model, kernel, generator and precision */
    match rows;       /* both are NULL for a mean, and one for an unmatched row */
    size_t mean_of;
    bool all_generators;
    timed_part part;
    interval ratio;
} sheet_line;

/* Every cell but a line's first. There may be millions, so they go straight out and not through a table. */
static void add_text(FILE *out, const char *text) {
    fputc(',', out);
    if (*text) escape_csv(out, text);
}

static void add_count(FILE *out, uint64_t count) {
    add_text(out, count && count != UNKNOWN ? show("%" PRIu64, count).text : "");
}

static void add_real(FILE *out, double value) {
    enum { DIGITS = 6 };
    add_text(out, show_for_csv(value, DIGITS).text);
}

static void add_side(spreadsheet *sheet, const source *s, const row *r) {
    enum { CELLS_OF_A_ROW = 10 };
    FILE *out = sheet->out;
    add_text(out, s ? s->label : "");
    add_text(out, s ? s->first->device : "");
    if (!r || !s) {
        for (int i = 0; i < CELLS_OF_A_ROW; i++) add_text(out, "");
        return;
    }
    add_text(out, show("0x%" PRIx64, r->seed).text);
    add_count(out, r->grid);
    add_count(out, r->block);
    add_count(out, r->threads);
    add_text(out, r->isa);
    add_count(out, r->ranks);
    add_real(out, r->points_per_s);
    add_real(out, row_points_per_joule(r));
    add_real(out, row_points_per_cycle(r));
    add_real(out, r->points_per_s / prices_of(sheet->prices, s));
}

static void add_place(FILE *out, const source *s) {
    add_text(out, s ? s->first->host : "");
    add_text(out, s ? s->first->bus_id : "");
}

static void write_line(spreadsheet *sheet, const sheet_line *line) {
    FILE *out = sheet->out;
    const bool compared = !isnan(line->ratio.median);
    fputs(line->kind, out);
    add_text(out, kernel_names[line->about->kernel]);
    add_text(out, line->all_generators ? "all" : rng_names[line->about->rng]);
    add_text(out, precision_names[line->about->precision]);
    add_count(out, line->mean_of ? 0 : line->about->points);
    add_count(out, line->mean_of);
    add_side(sheet, sheet->base, line->rows.base);
    add_side(sheet, sheet->other, line->rows.other);
    add_real(out, line->ratio.median);
    add_real(out, line->ratio.low);
    add_real(out, line->ratio.high);
    add_text(out, compared ? ratio_verdict_names[ratio_judge(line->ratio)] : "");
    add_text(out, compared ? timed_part_names[line->part] : "");
    add_text(out, line->about->sampler);
    add_text(out, line->about->defines);
    add_text(out, line->about->math);
    add_place(out, sheet->base);
    add_place(out, sheet->other);
    fputc('\n', out);
}

static void write_match(spreadsheet *sheet, const char *kind, match m, ratio_noise noise) {
    const timed_part part = match_part(m);
    write_line(sheet, &(sheet_line){kind, m.other, m, .part = part, .ratio = ratio_of_match(m, part, noise)});
}

static void write_unmatched(spreadsheet *sheet, const source *side, const row_list *rows) {
    for (size_t i = 0; i < rows->count; i++) {
        const row *r = rows->at[i];
        const match alone = side == sheet->base ? (match){r, NULL} : (match){NULL, r};
        write_line(sheet, &(sheet_line){"unmatched", r, alone, .ratio = {NAN, NAN, NAN}});
    }
}

static void write_unmatched_of(spreadsheet *sheet, const device_change *device, const source *side) {
    const row_list rows = rows_unmatched(device, side);
    write_unmatched(sheet, side, &rows);
    free(rows.at);
}

static void write_mean(spreadsheet *sheet, const char *kind, const work_change *work, timed_part part) {
    const interval ratio = part == TIMED_COUNTING ? work->counting : work->whole_job;
    if (isnan(ratio.median)) return;
    const size_t rows = changes_judged_matches(work).count;
    write_line(sheet, &(sheet_line){kind, work->lead.other, .mean_of = rows, .part = part, .ratio = ratio});
}

/* A mean for each generator that was compared row by row, and one for all the generators. */
static void write_means(spreadsheet *sheet, const device_change *device, int kernel, int precision) {
    match_list all = {0};
    ratio_noise noise = {0};
    for (int rng = 0; rng < RNG_COUNT; rng++) {
        const work_change *work = changes_find_work(device, kernel, pair_of(rng, precision));
        if (!work) continue;
        const match_list matches = changes_judged_matches(work);
        if (work->row_by_row) write_mean(sheet, "mean", work, match_list_part(&matches));
        for (size_t i = 0; i < matches.count; i++) match_list_add(&all, matches.at[i]);
        noise.z = work->noise.z;
        noise.drift = fmax(noise.drift, work->noise.drift);
        noise.neighbours = fmax(noise.neighbours, work->noise.neighbours);
    }
    if (!all.count) return;
    const timed_part part = match_list_part(&all);
    write_line(sheet, &(sheet_line){"mean", all.at[0].other, .mean_of = all.count, .all_generators = true,
                                    .part = part, .ratio = ratio_of(&all, part, noise)});
    free(all.at);
}

static void write_device(spreadsheet *sheet, const device_change *device, bool unmatched) {
    sheet->base = device->base;
    sheet->other = device->other;
    const ratio_noise noise = rows_noise(device);
    for (size_t i = 0; i < device->work_count; i++) write_match(sheet, "best", device->work[i].lead, noise);
    for (size_t i = 0; i < device->work_count; i++) {
        const work_change *work = &device->work[i];
        for (size_t k = 0; k < work->rows.matches.count; k++)
            write_match(sheet, work->row_by_row ? "row" : "workload", work->rows.matches.at[k], noise);
    }
    if (unmatched) {
        write_unmatched_of(sheet, device, device->base);
        write_unmatched_of(sheet, device, device->other);
    }
    for (int k = 0; k < KERNEL_COUNT; k++)
        for (int precision = 0; precision < PRECISION_COUNT; precision++)
            write_means(sheet, device, (int)advice_order[k], precision);
    for (size_t i = 0; i < device->work_count; i++)
        write_mean(sheet, "whole_job", &device->work[i], TIMED_WHOLE_JOB);
}

void spreadsheet_write(FILE *out, const changes *c, const price_list *prices, bool unmatched) {
    spreadsheet sheet = {out, prices};
    fputs(headings, out);
    for (size_t i = 0; i < c->device_count; i++) write_device(&sheet, &c->devices[i], unmatched);
    for (size_t i = 0; unmatched && i < c->alone.count; i++) {
        sheet.base = c->alone.at[i].base;
        sheet.other = c->alone.at[i].other;
        const source *side = sheet.base ? sheet.base : sheet.other;
        write_unmatched(&sheet, side, &side->sorted);
    }
}
