#include "bench/compare/pairing.h"

#include "bench/results/best.h"

#include <stdlib.h>
#include <string.h>

static void match_list_add(match_list *list, match m) {
    list->at = grow(list->at, list->count, sizeof *list->at);
    list->at[list->count++] = m;
}

match_list match_list_select(const match_list *list, int kernel, int rng, int precision) {
    match_list chosen = {0};
    for (size_t i = 0; i < list->count; i++) {
        const row *w = list->at[i].base;
        if ((kernel == ANY || w->kernel == kernel) && (rng == ANY || w->rng == rng) &&
            (precision == ANY || w->precision == precision))
            match_list_add(&chosen, list->at[i]);
    }
    return chosen;
}

/* Of several runs of one configuration, the middle one stands for all. */
static int by_time(const row *a, const row *b) {
    return (a->time.median > b->time.median) - (a->time.median < b->time.median);
}
static const row *middle_run(row_list *runs) {
    row_list_sort(runs, by_time);
    return runs->at[runs->count / 2];
}

static const row *best_launch(row_list *rows) { return best_at(rows, rows->at[0]->points); }

/* Looks each group of the shorter list up in the longer. Returns the rows of both that have no match. */
static size_t join(const pairing *p, row_order order, const row *(*pick)(row_list *), match_list *matches) {
    const row_list *base = &p->base->sorted, *other = &p->other->sorted;
    size_t unmatched = base->count + other->count;
    for (row_list rest = base->count < other->count ? *base : *other; rest.count;) {
        const row *key = row_list_take_group(&rest, order).at[0];
        row_list ours = row_list_find(base, key, order), theirs = row_list_find(other, key, order);
        if (!ours.count || !theirs.count) continue;
        match_list_add(matches, (match){pick(&ours), pick(&theirs)});
        unmatched -= ours.count + theirs.count;
    }
    return unmatched;
}

/* Of each kernel and pair: the job size that either side quotes, else the largest in common. */
static match_list pick_leads(const pairing *p, const match_list *workloads) {
    match_list leads = {0};
    for (int k = 0; k < KERNEL_COUNT; k++)
        for (int pair = 0; pair < PAIR_COUNT; pair++) {
            match_list sizes = match_list_select(workloads, (int)advice_order[k], (int)pair_rng(pair),
                                                 (int)pair_precision(pair));
            const uint64_t ours = sizes.count > 1 ? best_points(&p->base->ok[advice_order[k]][pair]) : 0;
            const uint64_t theirs = sizes.count > 1 ? best_points(&p->other->ok[advice_order[k]][pair]) : 0;
            size_t i = sizes.count;
            while (i && sizes.at[i - 1].base->points != ours && sizes.at[i - 1].base->points != theirs) i--;
            if (sizes.count) match_list_add(&leads, sizes.at[(i ? i : sizes.count) - 1]);
            free(sizes.at);
        }
    return leads;
}

pairing pairing_make(const source *base, const source *other) {
    pairing p = {base, other};
    match_list workloads = {0};
    const size_t other_workloads = join(&p, row_order_workload, best_launch, &workloads);
    p.leads = pick_leads(&p, &workloads);
    if (!strcmp(base->first->device_name, other->first->device_name))
        p.unmatched = join(&p, row_order_setup, middle_run, &p.rows);
    p.row_by_row = p.rows.count;
    if (p.row_by_row) {
        free(workloads.at);
        p.scatter = ratio_scatter(p.rows.at, p.rows.count);
    } else {
        p.rows = workloads;
        p.unmatched = other_workloads;
    }
    return p;
}

allowance pairing_allowance(const pairing *p, size_t comparisons) {
    return allowance_for(p->base, p->other, comparisons, p->scatter);
}

bool pairing_matches(const pairing *p, const row *w, bool of_base) {
    return row_list_find(&(of_base ? p->other : p->base)->sorted, w,
                         p->row_by_row ? row_order_setup : row_order_workload)
        .count;
}

void pairing_free(pairing *p) {
    free(p->rows.at);
    free(p->leads.at);
}

const source *pairing_baseline(const dataset *d, const source *s) {
    const source *best = d->sources;
    int most = -1;
    for (const source *b = d->sources; b < d->sources + d->source_count && most < 15; b++) {
        if (b->machine) continue;
        const int likeness = 8 * !strcmp(b->first->device_name, s->first->device_name) +
                             4 * (b->gpu == s->gpu) + 2 * !strcmp(b->first->device, s->first->device) +
                             !strcmp(b->first->host, s->first->host);
        if (likeness > most) most = likeness, best = b;
    }
    return best;
}
