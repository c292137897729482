#include "bench/report/launches.h"

#include "bench/report/words.h"
#include "bench/results/best.h"

#include <math.h>
#include <stdlib.h>

static double rate_of(const row *r, objective_id objective) {
    return (double)r->points / best_time(r, objective).median;
}

static bool is_on_map(const row *r) {
    return !*r->experiment || text_has_word(r->experiment, "block") ||
           text_has_word(r->experiment, EXPERIMENT_BEST);
}

static bool has_same_points(const row *a, const row *b) { return a->points == b->points; }
static bool has_same_share(const row *a, const row *b) {
    return a->points_per_thread == b->points_per_thread;
}

/* The recommended launch's own row stands for that launch. */
static row_list rows_like(const row_list *all, const row *best, bool (*is_like)(const row *, const row *)) {
    row_list rows = {0};
    row_list_add(&rows, best);
    for (size_t i = 0; i < all->count; i++) {
        const row *r = all->at[i];
        if (is_like(r, best) && is_on_map(r) && row_order_launch(r, best) != 0) row_list_add(&rows, r);
    }
    row_list_keep_fastest(&rows, row_order_launch);
    return rows;
}

/* The size that is quoted, unless a preset mapped the launches only at another, as it does for a sampler. */
static uint64_t mapped_points(const row_list *all) {
    const uint64_t quoted = best_points(all);
    uint64_t mapped = 0;
    for (size_t i = 0; i < all->count && mapped != quoted; i++)
        if (text_has_word(all->at[i]->experiment, "block")) mapped = all->at[i]->points;
    return mapped ? mapped : quoted;
}

launches launches_of(const scope *s, const source *gpu, int kernel, int pair) {
    const row_list *all = &gpu->ok[kernel][pair];
    launches found = {.best = best_for(all, mapped_points(all), s->objective), .objective = s->objective};
    if (!found.best) return found;
    found.rows = rows_like(all, found.best, has_same_points);
    row_list by_share = rows_like(all, found.best, has_same_share);
    const bool held_share = by_share.count > found.rows.count;
    free((void *)(held_share ? found.rows.at : by_share.at));
    if (held_share) found.rows = by_share;

    for (size_t i = 0; i < found.rows.count; i++) {
        const row *r = found.rows.at[i];
        if (rate_of(r, s->objective) <= found.top_rate) continue;
        found.top_rate = rate_of(r, s->objective);
        if (held_share) found.best = r; /* the jobs differ in size, so only their rates compare */
    }
    return found;
}

double launches_share(const launches *all, const row *r) {
    return rate_of(r, all->objective) / all->top_rate;
}

shown launches_describe(const launches *all) {
    const row *best = all->best;
    for (size_t i = 0; i < all->rows.count; i++)
        if (!has_same_points(all->rows.at[i], best))
            return show("%s %s for each thread", show_size(best->points_per_thread).text, words_unit(best));
    return words_job_size(best);
}
