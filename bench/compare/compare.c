#include "bench/compare/compare.h"

#include "bench/compare/lines.h"
#include "bench/compare/problems.h"
#include "bench/report/summary.h"
#include "bench/text/console.h"

#include <math.h>
#include <stdlib.h>

enum { LONGEST_LIST = 30 };

static void write_leads(ledger *l) {
    const pairing *p = l->pairing;
    const allowance a = pairing_allowance(p, p->leads.count);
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
    const allowance a = pairing_allowance(l->pairing, rows->count);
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
    ledger_flush(l, "%s: %zu matched, of which %zu faster, %zu slower and %zu no different.%s",
                 l->pairing->row_by_row ? "Row by row" : "Workloads of every size", rows->count, faster,
                 slower, rows->count - faster - slower,
                 every    ? ""
                 : listed ? " These changed most; --all lists all."
                          : " --all lists them.");
    free(changes);
}

static void check_limit(const ledger *l, const match *first, interval mean, double limit, error *err) {
    const pairing *p = l->pairing;
    if (!(mean.median < 1 - limit)) return;
    error found = {0};
    error_set(&found, STATUS_SLOW, "%.200s is %.1f%% slower than %.200s for %s %s (%.3fx to %.3fx)",
              p->other->name, 100 * (1 - mean.median), p->base->name, kernel_names[first->base->kernel],
              pair_name(row_pair(first->base)), mean.low, mean.high);
    if (mean.high < 1)
        error_set(err, STATUS_SLOW, "%s, past the limit of %g%%", found.message, 100 * limit);
    else
        console_notice(&(console){0}, "%s, but the runs are too unsteady to be sure", found.message);
}

/* Small jobs time a launch, not the arithmetic, so different hardware's means are of the leading jobs. */
static void write_means(ledger *l, double limit, error *err) {
    const pairing *p = l->pairing;
    const match_list *matches = p->row_by_row ? &p->rows : &p->leads;
    const allowance a = pairing_allowance(p, p->leads.count);
    for (int k = 0; k < KERNEL_COUNT; k++)
        for (int precision = 0; precision < PRECISION_COUNT; precision++)
            for (int group = 0; group <= RNG_COUNT; group++) {
                const int rng = group < RNG_COUNT ? group : ANY;
                match_list some = match_list_select(matches, (int)advice_order[k], rng, precision);

                const interval mean = ratio_of(some.at, some.count, a);
                if (some.count && rng != ANY) check_limit(l, some.at, mean, limit, err);
                if (some.count && (p->row_by_row || rng == ANY)) ledger_add_mean(l, &some, rng, mean);
                free(some.at);
            }
    ledger_flush(l, "Geometric means. Every interval is widened by %.1f%% for what differs between runs:",
                 100 * expm1(a.widening));
}

static void write_unmatched(ledger *l, bool listed) {
    const pairing *p = l->pairing;
    for (int of_base = 1; listed && of_base >= 0; of_base--) {
        const row_list *rows = &(of_base ? p->base : p->other)->sorted;
        for (size_t i = 0; i < rows->count; i++)
            if (!pairing_matches(p, rows->at[i], of_base)) ledger_add_unmatched(l, rows->at[i], of_base);
    }
    if (p->unmatched)
        ledger_flush(l, "%s unmatched%s", show_many(p->unmatched, "row").text,
                     listed ? ":" : "; --unmatched lists them.");
}

static void write_pairing(ledger *l, const compare_request *request, bool limited, error *err) {
    const pairing *p = l->pairing;
    page_heading(l->page, "%s (%s) over %s (%s)", p->other->name, p->other->first->device_name, p->base->name,
                 p->base->first->device_name);
    if (p->rows.count) {
        write_leads(l);
        write_rows(l, request->all || l->page->style == STYLE_CSV);
    }
    write_unmatched(l, request->unmatched);
    if (p->rows.count) write_means(l, limited ? request->slower_limit : NAN, err);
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
                           const compare_request *request, error *err) {
    for (const source *s = d->sources; s < d->sources + d->source_count && d->machine_count > 1; s++) {
        size_t i = 0;
        while (!s->machine && i < count &&
               (all[i].base != s || !all[i].rows.count || (s->gpu && !all[i].other->gpu)))
            i++;
        if (i < count || !s->sorted.count) continue;
        if (s->gpu && !isnan(request->slower_limit))
            error_set(err, STATUS_FAILED,
                      "%.200s has no GPU to be compared with; see pibench info on the later machine",
                      s->name);
        l->pairing = &(pairing){s, s};
        for (size_t k = 0; request->unmatched && k < s->sorted.count; k++)
            ledger_add_unmatched(l, s->sorted.at[k], true);
        ledger_flush(l, "%s (%s) has no counterpart of its kind: %s unmatched.", s->name,
                     s->first->device_name, show_many(s->sorted.count, "row").text);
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
    write_left_out(&l, d, all, count, request, err);
    for (l.pairing = all; l.pairing < all + count; l.pairing++)
        write_pairing(&l, request, l.pairing->base->gpu <= l.pairing->other->gpu,
                      err); /* a CPU is not held to a GPU */
    ledger_finish(&l);
    problems_write(p, d);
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
