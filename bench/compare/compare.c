#include "bench/compare/compare.h"

#include "bench/compare/lines.h"
#include "bench/report/summary.h"

#include <math.h>
#include <stdlib.h>

enum { LONGEST_LIST = 30 };

static void write_leads(ledger *l) {
    const pairing *p = l->pairing;
    const allowance a = allowance_for(p->base, p->other, p->leads.count);
    for (size_t i = 0; i < p->leads.count; i++)
        ledger_add_match(l, "best", p->leads.at[i], ratio_of(&p->leads.at[i], 1, a));
    ledger_flush(l, "Each side's best launch for counting:");
}

static int by_size_of_change(const void *a, const void *b) {
    const double first = *(const double *)a, second = *(const double *)b;
    return (first < second) - (first > second);
}

/* How far the whole interval lies from no change. */
static double sure_change(interval ratio) { return fmax(log(ratio.low), -log(ratio.high)); }

static void write_rows(ledger *l, bool all) {
    const match_list *rows = &l->pairing->rows;
    const allowance a = allowance_for(l->pairing->base, l->pairing->other, rows->count);
    double *changes = allocate(rows->count, sizeof *changes);
    size_t faster = 0, slower = 0, listed = 0;
    for (size_t i = 0; i < rows->count; i++) {
        const interval ratio = ratio_of(&rows->at[i], 1, a);
        changes[i] = sure_change(ratio);
        faster += ratio.low > 1;
        slower += ratio.high < 1;
    }
    qsort(changes, rows->count, sizeof *changes, by_size_of_change);
    const bool every = all || (l->pairing->row_by_row && rows->count <= LONGEST_LIST);
    const double least = every                    ? -INFINITY
                         : l->pairing->row_by_row ? fmax(changes[LONGEST_LIST], 0)
                                                  : INFINITY;
    for (size_t i = 0; i < rows->count; i++) {
        const interval ratio = ratio_of(&rows->at[i], 1, a);
        if (sure_change(ratio) <= least) continue;
        ledger_add_match(l, l->pairing->row_by_row ? "row" : "workload", rows->at[i], ratio);
        listed++;
    }
    char *text = text_format("%s: %zu matched, of which %zu faster, %zu slower and %zu no different.%s",
                             l->pairing->row_by_row ? "Row by row" : "Workloads of every size", rows->count,
                             faster, slower, rows->count - faster - slower,
                             every    ? ""
                             : listed ? " These changed most; --all lists all."
                                      : " --all lists them.");
    ledger_flush(l, text);
    free(text);
    free(changes);
}

static void check_limit(const pairing *p, const match *first, interval mean, double limit, error *err) {
    if (mean.median < 1 - limit && mean.high < 1)
        error_set(err, STATUS_SLOW,
                  "%.200s is %.1f%% slower than %.200s for %s %s (%.3fx to %.3fx), past the limit of %g%%",
                  p->other->name, 100 * (1 - mean.median), p->base->name, kernel_names[first->base->kernel],
                  pair_name(row_pair(first->base)), mean.low, mean.high, 100 * limit);
}

/* Small jobs time a launch, not the arithmetic, so different hardware's means are of the leading jobs. */
static void write_means(ledger *l, double limit, error *err) {
    const pairing *p = l->pairing;
    const match_list *matches = p->row_by_row ? &p->rows : &p->leads;
    allowance a = allowance_for(p->base, p->other, p->leads.count);
    a.scatter = p->row_by_row;
    for (int k = 0; k < KERNEL_COUNT; k++)
        for (int precision = 0; precision < PRECISION_COUNT; precision++)
            for (int group = 0; group <= RNG_COUNT; group++) {
                const int rng = group < RNG_COUNT ? group : ANY;
                match_list some = match_list_select(matches, (int)advice_order[k], rng, precision);

                const interval mean = ratio_of(some.at, some.count, a);
                if (some.count && rng != ANY) check_limit(p, some.at, mean, limit, err);
                if (some.count && (p->row_by_row || rng == ANY)) ledger_add_mean(l, &some, rng, mean);
                free(some.at);
            }
    ledger_flush(l, "Geometric means:");
}

static void write_pairing(ledger *l, const compare_request *request, error *err) {
    const pairing *p = l->pairing;
    page_heading(l->page, "%s (%s) over %s (%s)", p->other->name, p->other->first->device_name, p->base->name,
                 p->base->first->device_name);
    if (p->rows.count) {
        write_leads(l);
        write_rows(l, request->all || l->page->style == STYLE_CSV);
    }
    for (size_t i = 0; request->unmatched && i < p->unmatched.count; i++)
        ledger_add_unmatched(l, p->unmatched.at[i]);
    if (p->unmatched.count)
        ledger_flush(l, show("%zu rows are unmatched%s", p->unmatched.count,
                             request->unmatched ? ":" : "; --unmatched lists them.")
                            .text);
    if (p->rows.count) write_means(l, request->slower_limit, err);
}

static bool check_in_common(const dataset *d, const pairing *all, size_t count, error *err) {
    if (!count)
        return fail(err, STATUS_USAGE,
                    "there is one device and nothing to compare it with; give two files or more");
    bool *matched = allocate(d->machine_count, sizeof *matched);
    for (size_t i = 0; i < count; i++) matched[all[i].other->machine] |= all[i].rows.count != 0;
    for (size_t i = 0; i < count; i++)
        if (!matched[all[i].other->machine])
            error_set(
                err, STATUS_USAGE,
                "%.200s and %.200s have no ok rows of one kernel, generator, precision and points in common; "
                "run the same sweep or any preset on both",
                all[i].base->label, all[i].other->label);
    free(matched);
    return !err->status;
}

/* A baseline device that nothing was set against, such as a GPU that has gone. */
static void write_left_out(ledger *l, const dataset *d, const pairing *all, size_t count,
                           const compare_request *request) {
    for (const source *s = d->sources; s < d->sources + d->source_count && d->machine_count > 1; s++) {
        size_t i = 0;
        while (!s->machine && i < count && all[i].base != s) i++;
        if (i < count) continue;
        l->pairing = &(pairing){s, s};
        for (size_t k = 0; request->unmatched && k < s->rows.count; k++)
            ledger_add_unmatched(l, s->rows.at[k]);
        char *text = text_format("%s (%s) has no counterpart, so its %zu rows are unmatched.", s->name,
                                 s->first->device_name, s->rows.count);
        ledger_flush(l, text);
        free(text);
        l->pairing = NULL;
    }
}

static void write_all(const page *p, const dataset *d, const pairing *all, size_t count,
                      const compare_request *request, error *err) {
    ledger l = ledger_new(p, request->prices);
    bool different = false;
    for (size_t i = 0; i < count; i++) different |= !all[i].row_by_row;
    if (p->style != STYLE_CSV && summary_has_efficiency(d, request->prices)) {
        page_heading(p, "Best launches and their efficiency");
        summary_write_best(p, d, request->prices);
    }
    write_left_out(&l, d, all, count, request);
    for (l.pairing = all; l.pairing < all + count; l.pairing++) write_pairing(&l, request, err);
    ledger_finish(&l);
    summary_write_problems(p, d);
    if (different)
        page_paragraph(
            p,
            "This measures arithmetic, not memory, tensor cores or interconnect. curand is what your own code gets. "
            "tuned is what the hardware can do, and decides most double points in float. mrg32k3a's doubles have only 32 bits.");
}

bool compare_write(const page *p, const dataset *d, const compare_request *request, error *err) {
    pairing *all = allocate(d->source_count, sizeof *all);
    size_t count = 0;
    for (const source *s = d->sources + 1; s < d->sources + d->source_count; s++)
        if (s->machine || d->machine_count == 1)
            all[count++] = pairing_make(s->machine ? pairing_baseline(d, s) : d->sources, s);
    if (check_in_common(d, all, count, err)) write_all(p, d, all, count, request, err);
    for (size_t i = 0; i < count; i++) pairing_free(&all[i]);
    free(all);
    return !err->status;
}
