#include "bench/compare/pairing.h"

#include "bench/results/best.h"

#include <stdlib.h>
#include <string.h>

void match_list_add(match_list *list, match m) {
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

static row_list sorted_rows(const source *s) {
    row_list rows = {0};
    for (size_t i = 0; i < s->rows.count; i++)
        if (s->rows.at[i]->status == ROW_OK) row_list_add(&rows, s->rows.at[i]);
    row_list_sort(&rows, row_order_setup); /* which is also in workload order */
    return rows;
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

/* Walks two sorted lists side by side, a group of equal rows at a time. */
static match_list join(row_list base, row_list other, row_order order, const row *(*pick)(row_list *),
                       row_list *unmatched) {
    match_list matches = {0};
    while (base.count || other.count) {
        const int side = !base.count ? 1 : !other.count ? -1 : order(base.at[0], other.at[0]);
        row_list ours = side <= 0 ? row_list_take_group(&base, order) : (row_list){0};
        row_list theirs = side >= 0 ? row_list_take_group(&other, order) : (row_list){0};
        if (!side) match_list_add(&matches, (match){pick(&ours), pick(&theirs)});
        const row_list *alone = side < 0 ? &ours : &theirs;
        for (size_t i = 0; side && i < alone->count; i++) row_list_add(unmatched, alone->at[i]);
    }
    return matches;
}

/* Of each kernel and pair: the job size that either side quotes, else the largest in common. */
static match_list pick_leads(const pairing *p, const match_list *workloads) {
    match_list leads = {0};
    for (int k = 0; k < KERNEL_COUNT; k++)
        for (int pair = 0; pair < PAIR_COUNT; pair++) {
            match_list sizes = match_list_select(workloads, (int)advice_order[k], (int)pair_rng(pair),
                                                 (int)pair_precision(pair));
            const uint64_t ours = best_points(&p->base->ok[advice_order[k]][pair]),
                           theirs = best_points(&p->other->ok[advice_order[k]][pair]);
            size_t i = sizes.count;
            while (i && sizes.at[i - 1].base->points != ours && sizes.at[i - 1].base->points != theirs) i--;
            if (sizes.count) match_list_add(&leads, sizes.at[(i ? i : sizes.count) - 1]);
            free(sizes.at);
        }
    return leads;
}

pairing pairing_make(const source *base, const source *other) {
    pairing p = {base, other};
    const row_list ours = sorted_rows(base), theirs = sorted_rows(other);
    p.rows = join(ours, theirs, row_order_workload, best_launch, &p.unmatched);
    p.leads = pick_leads(&p, &p.rows);
    if (!strcmp(base->first->device_name, other->first->device_name)) {
        pairing same = {base, other, true};
        same.rows = join(ours, theirs, row_order_setup, middle_run, &same.unmatched);
        if (same.rows.count) {
            const pairing by_workload = p;
            p = same, p.leads = by_workload.leads;
            same = by_workload, same.leads = (match_list){0};
        }
        pairing_free(&same);
    }
    free((void *)ours.at);
    free((void *)theirs.at);
    return p;
}

void pairing_free(pairing *p) {
    free(p->rows.at);
    free(p->leads.at);
    free((void *)p->unmatched.at);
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
