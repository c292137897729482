#include "bench/report/slice.h"

#include "bench/results/best.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

double slice_quantity(const row *w, quantity q) {
    switch (q) {
    case BY_BLOCK: return (double)w->block;
    case BY_GRID: return (double)w->grid;
    case BY_STREAMS: return (double)row_streams(w);
    case BY_EACH: return (double)w->points_per_thread;
    case BY_POINTS: return (double)w->points;
    case BY_RANK_POINTS: return (double)w->points / (double)w->ranks;
    case BY_THREADS: return w->threads == UNKNOWN ? 0 : (double)w->threads;
    case BY_RANKS: return (double)w->ranks;
    default: return isnan(w->waves) ? 0 : w->waves;
    }
}

typedef struct {
    unsigned held;
    quantity along;
} ordering;

static int order_by(const row *a, const row *b, quantity q) {
    const double first = slice_quantity(a, q), second = slice_quantity(b, q);
    return (first > second) - (first < second);
}

static int order_held(const row *a, const row *b, unsigned held) {
    for (int order; held; held &= held - 1)
        if ((order = order_by(a, b, (quantity)__builtin_ctz(held)))) return order;
    return strcmp(a->isa, b->isa);
}

static int by_line_and_place(const void *first, const void *second, void *data) {
    const row *a = *(const row *const *)first, *b = *(const row *const *)second;
    const ordering *o = data;
    int order = order_held(a, b, o->held);
    if (!order) order = order_by(a, b, o->along);
    return order                                ? order
           : a->points_per_s == b->points_per_s ? order_of((uintptr_t)a, (uintptr_t)b)
           : a->points_per_s > b->points_per_s  ? -1
                                                : 1;
}

/* Of the lines with nearly as many places as the longest, the one with the fastest row. */
static row_list best_line(row_list *rows, ordering o) {
    row_list chosen = {0}, line = {0};
    size_t longest = 0;
    double record = 0, fastest = 0;
    if (rows->count) qsort_r((void *)rows->at, rows->count, sizeof(const row *), by_line_and_place, &o);
    for (int choosing = 0; choosing < 2; choosing++)
        for (size_t i = 0; i < rows->count; i++) {
            const row *w = rows->at[i];
            if (!line.count || order_by(line.at[line.count - 1], w, o.along)) row_list_add(&line, w);
            fastest = fmax(fastest, w->points_per_s);
            if (i + 1 < rows->count && !order_held(w, rows->at[i + 1], o.held)) continue;
            longest = max_u64(longest, line.count);
            if (choosing && line.count >= 2 && 5 * line.count >= 4 * longest && fastest > record) {
                const row_list beaten = chosen;
                chosen = line, line = beaten, record = fastest;
            }
            line.count = 0, fastest = 0;
        }
    free((void *)line.at);
    return chosen;
}

slice slice_make(const row_list *all, const slice_rule *rule) {
    row_list rows = {0};
    slice s = {0};
    bool tagged = false, plain = false;
    for (size_t i = 0; i < all->count; i++) {
        tagged |= text_has_word(all->at[i]->experiment, rule->experiment);
        plain |= !*all->at[i]->experiment;
    }
    for (size_t i = 0; i < all->count && (tagged || plain); i++) {
        const row *w = all->at[i];
        if ((tagged ? text_has_word(w->experiment, rule->experiment) : !*w->experiment) &&
            slice_quantity(w, rule->along) > 0)
            row_list_add(&rows, w);
    }
    for (int i = 0; i < MOST_HOLDS && (!i || rule->holds[i]) && !s.rows.count; i++) {
        s.held = (rule->holds[i] | HOLD(THREADS) | HOLD(RANKS)) & ~(1u << rule->along);
        s.rows = best_line(&rows, (ordering){s.held, rule->along});
    }
    free((void *)rows.at);
    return s;
}

void slice_free(slice *s) { free((void *)s->rows.at); }

char *slice_describe(const slice *s) {
    static const char *const forms[BY_COUNT][2] = {
        [BY_BLOCK] = {"block ", ""},     [BY_GRID] = {"grid ", ""},
        [BY_STREAMS] = {"", " streams"}, [BY_EACH] = {"", " a thread"},
        [BY_POINTS] = {"", " points"},   [BY_RANK_POINTS] = {"", " points a rank"},
        [BY_THREADS] = {"threads ", ""}, [BY_RANKS] = {"", " ranks"}};
    char *text = text_format("%s", "");
    for (unsigned held = s->held; held; held &= held - 1) {
        const quantity q = (quantity)__builtin_ctz(held);
        const uint64_t value = (uint64_t)slice_quantity(s->rows.at[0], q);
        if (value > (q == BY_RANKS))
            text_append(&text, "%s%s%s%s", *text ? ", " : "", forms[q][0], show_size(value).text,
                        forms[q][1]);
    }
    return text;
}

slice slice_by_size(const source *s, int kernel) {
    slice line = {0};
    for (int pair = 0; pair < PAIR_COUNT && !line.rows.count; pair++) {
        row_list usual = {0};
        for (size_t i = 0; i < s->ok[kernel][pair].count; i++) {
            const row *w = s->ok[kernel][pair].at[i];
            if (w->total.median > 0 && w->grid == job_default_grid(w->points, w->block))
                row_list_add(&usual, w);
        }
        line = slice_make(&usual, &(slice_rule){"size", BY_POINTS, {HOLD(BLOCK)}});
        free((void *)usual.at);
    }
    return line;
}

/* Between rows, a straight line on log axes. */
static double whole_job_s(const slice *s, double points) {
    size_t i = 1;
    while (i + 1 < s->rows.count && (double)s->rows.at[i]->points < points) i++;
    const row *a = s->rows.at[i - 1], *b = s->rows.at[i];
    if (points > (double)b->points) return b->total.median + (points - (double)b->points) / b->points_per_s;
    const double share = log(points / (double)a->points) / log((double)b->points / (double)a->points);
    return a->total.median * pow(b->total.median / a->total.median, share);
}

double slice_overtaking(const slice *ours, const slice *theirs, double startup_s) {
    const double least = (double)max_u64(ours->rows.at[0]->points, theirs->rows.at[0]->points);
    double from = NAN;
    for (int step = 0; step < 16 * 40; step++) {
        const double points = least * pow(10, step / 40.0);
        const bool ahead = whole_job_s(ours, points) + startup_s < whole_job_s(theirs, points);
        from = ahead ? fmin(from, points) : NAN;
    }
    return from;
}
