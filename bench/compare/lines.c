#include "bench/compare/lines.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FOR_PEOPLE                                                                                           \
    "only in|kernel|generator|>points|seed|launch|>rows|>baseline|>rate|>ratio|interval|verdict|>for the money|notes"
#define SIDE(s)                                                                                              \
    s "label|" s "device|" s "seed|" s "grid|" s "block|" s "threads|" s "isa|" s "ranks|" s                 \
      "points_per_s|" s "points_per_joule|" s "points_per_cycle|" s "points_per_s_per_price|"
#define AS_CSV                                                                                               \
    "kind|kernel|rng|precision|points|rows|" SIDE("baseline_") SIDE("") "ratio|ratio_low|ratio_high|verdict"

typedef struct {
    const char *kind;
    const row *about;        /* gives the kernel and precision, and unless this is a mean, the job */
    const row *base, *other; /* either may be NULL */
    const char *rng;
    size_t rows; /* of a mean; otherwise 0 */
    interval ratio;
} line;

ledger ledger_new(const page *p, const double *prices) {
    return (ledger){p, prices, .table = table_new(p->style == STYLE_CSV ? AS_CSV : FOR_PEOPLE)};
}

static void add_count(table *t, uint64_t count) {
    table_add(t, count && count != UNKNOWN ? show("%" PRIu64, count).text : "");
}
static void add_real(table *t, double value) {
    table_add(t, isfinite(value) ? show("%.6g", value).text : "");
}

static void add_side(ledger *l, const source *s, const row *known) {
    const row w = known ? *known : row_blank();
    table *t = &l->table;
    table_add(t, s->label);
    table_add(t, s->first->device);
    table_add(t, known ? show("0x%" PRIx64, w.seed).text : "");
    add_count(t, w.grid);
    add_count(t, w.block);
    add_count(t, w.threads);
    table_add(t, w.isa);
    add_count(t, w.ranks);
    add_real(t, w.points_per_s);
    add_real(t, row_points_per_joule(&w));
    add_real(t, row_points_per_cycle(&w));
    add_real(t, w.points_per_s / l->prices[s->machine]);
}

static void add_as_csv(ledger *l, const line *n) {
    table *t = &l->table;
    table_add(t, n->kind);
    table_add(t, kernel_names[n->about->kernel]);
    table_add(t, n->rng);
    table_add(t, precision_names[n->about->precision]);
    add_count(t, n->rows ? 0 : n->about->points);
    add_count(t, n->rows);
    add_side(l, l->pairing->base, n->base);
    add_side(l, l->pairing->other, n->other);
    add_real(t, n->ratio.median);
    add_real(t, n->ratio.low);
    add_real(t, n->ratio.high);
    table_add(t, isnan(n->ratio.median) ? "" : ratio_verdict(n->ratio));
}

static shown show_precise(double ratio) {
    return ratio > 0.5 && ratio < 2 ? show("%.3f", ratio) : show_figure(ratio);
}

static void add_for_people(ledger *l, const line *n) {
    table *t = &l->table;
    const pairing *p = l->pairing;
    const row *w = n->about;
    const bool compared = !isnan(n->ratio.median), alone = !compared,
               exact = alone || !strcmp(n->kind, "row");
    const shown notes =
        n->rows ? (shown){""} : row_show_notes(compared && !*row_show_notes(w).text ? n->base : w);
    table_add(t, !alone ? "" : n->base ? p->base->name : p->other->name);
    table_add(t, kernel_names[w->kernel]);
    table_addf(t, "%s %s", n->rng, precision_names[w->precision]);
    table_add(t, n->rows ? "" : show_size(w->points).text);
    table_add(t, exact ? show("%" PRIu64, w->seed).text : "");
    if (exact && !row_is_gpu(w))
        table_addf(t, "%" PRIu64 " x %" PRIu64 ", %s", w->grid, w->block, row_show_launch(w).text);
    else
        table_add(t, n->rows ? "" : row_show_launch(w).text);
    add_count(t, n->rows);
    table_add(t, n->base ? show_rate(n->base->points_per_s).text : "");
    table_add(t, n->other ? show_rate(n->other->points_per_s).text : "");
    table_add(t, compared ? show("%sx", show_precise(n->ratio.median).text).text : "");
    table_add(
        t, compared ? show("%s to %s", show_precise(n->ratio.low).text, show_precise(n->ratio.high).text).text
                    : "");
    table_add(t, compared ? ratio_verdict(n->ratio) : "");
    table_add(t,
              show_ratio(n->ratio.median * l->prices[p->base->machine] / l->prices[p->other->machine]).text);
    table_add(t, notes.text);
}

static void add(ledger *l, const line *n) {
    (l->page->style == STYLE_CSV ? add_as_csv : add_for_people)(l, n);
}

void ledger_add_match(ledger *l, const char *kind, match m, interval ratio) {
    add(l, &(line){kind, m.other, m.base, m.other, rng_names[m.other->rng], 0, ratio});
    /* A long CSV goes out as it is made. */
    if (l->page->style == STYLE_CSV) page_table_so_far(l->page, &l->table);
}

void ledger_add_mean(ledger *l, const match_list *of, int rng, interval ratio) {
    add(l, &(line){"mean", of->at->base, NULL, NULL, rng == ANY ? "all" : rng_names[rng], of->count, ratio});
}

void ledger_add_unmatched(ledger *l, const row *w, bool of_base) {
    add(l,
        &(line){
            "unmatched", w, of_base ? w : NULL, of_base ? NULL : w, rng_names[w->rng], 0, {NAN, NAN, NAN}});
}

void ledger_flush(ledger *l, const char *format, ...) {
    if (l->page->style == STYLE_CSV) return;
    va_list arguments;
    va_start(arguments, format);
    char *caption = text_vformat(format, arguments);
    va_end(arguments);
    page_paragraph(l->page, "%s", caption);
    free(caption);
    page_table(l->page, &l->table);
    l->table = table_new(FOR_PEOPLE);
}

void ledger_finish(ledger *l) { page_table(l->page, &l->table); }
