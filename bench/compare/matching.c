#include "bench/compare/matching.h"

#include "bench/results/best.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_RESIZING = 100 }; /* sizes further apart than this factor are different experiments */

static int order_by_work(const row *a, const row *b) {
    return a->kernel == b->kernel ? row_pair(a) - row_pair(b) : a->kernel - b->kernel;
}

/* Among rows of one kernel and pair, this agrees with setup order. */
static int order_by_points(const row *a, const row *b) { return order_of(a->points, b->points); }

int matching_order_launch(const row *a, const row *b) {
    if (order_by_work(a, b) != 0) return order_by_work(a, b);
    if (a->points != b->points) return order_of(a->points, b->points);
    if (a->seed != b->seed) return order_of(a->seed, b->seed);
    if (a->grid != b->grid) return order_of(a->grid, b->grid);
    return order_of(a->block, b->block);
}

static int order_by_time(const row *a, const row *b) { return stats_order(a->time.median, b->time.median); }

row_list matching_rows_of(const source *s, int kernel, int pair) {
    const row_list *unsorted = &s->ok[kernel][pair];
    if (!unsorted->count) return (row_list){0};
    return row_list_find(&s->sorted, unsorted->at[0], order_by_work);
}

static row_list rows_with_points(const row_list *rows, uint64_t points) {
    const row key = {.points = points};
    return row_list_find(rows, &key, order_by_points);
}

static row_list sorted_copy(const row_list *rows, row_order order) {
    row_list copy = {0};
    for (size_t i = 0; i < rows->count; i++) row_list_add(&copy, rows->at[i]);
    row_list_sort(&copy, order);
    return copy;
}

/* Of several runs of one configuration, the middle one stands for all. */
static const row *middle_run(const row_list *runs) {
    if (runs->count == 1) return runs->at[0];
    row_list by_time = sorted_copy(runs, order_by_time);
    const row *middle = by_time.at[by_time.count / 2];
    free(by_time.at);
    return middle;
}

static const row *quickest(const row_list *rows, timed_part part) {
    const row *best = rows->at[0];
    for (size_t i = 1; i < rows->count; i++) {
        const double best_s = timed_seconds(best, part).median;
        if (isnan(best_s) || timed_seconds(rows->at[i], part).median < best_s) best = rows->at[i];
    }
    return best;
}

/* Rows whose times are of different work, with no whole job to fall back on, do not match. */
static void add_match(matching *result, match m, size_t base_rows, size_t other_rows) {
    if (!match_has_part(m, match_part(m))) return;
    match_list_add(&result->matches, m);
    result->base_rows += base_rows;
    result->other_rows += other_rows;
}

/* The rows are of one job and launch. */
static void match_equal_resources(matching *result, const row_list *base, row_list other) {
    while (other.count) {
        const row_list other_runs = row_list_take_group(&other, match_order_resources);
        const row_list base_runs = row_list_find(base, other_runs.at[0], match_order_resources);
        if (!base_runs.count) continue;
        const match m = {middle_run(&base_runs), middle_run(&other_runs)};
        add_match(result, m, base_runs.count, other_runs.count);
    }
}

/* If each side used the other's resources for some job, they are two thinned sweeps of one machine. */
static void match_changed_resources(matching *result, const match_list *candidates, const row_list *base,
                                    const row_list *other) {
    row_list base_used = sorted_copy(base, match_order_resources);
    row_list other_used = sorted_copy(other, match_order_resources);
    for (size_t i = 0; i < candidates->count; i++) {
        const match m = candidates->at[i];
        const bool lost = !row_list_find(&other_used, m.base, match_order_resources).count;
        const bool gained = !row_list_find(&base_used, m.other, match_order_resources).count;
        if (lost || gained) add_match(result, m, 1, 1);
    }
    free(base_used.at);
    free(other_used.at);
}

matching matching_by_setup(const row_list *base, const row_list *other) {
    matching result = {0};
    match_list candidates = {0};
    row_list rest = *other;
    while (rest.count) {
        const row_list other_launch = row_list_take_group(&rest, matching_order_launch);
        const row_list base_launch = row_list_find(base, other_launch.at[0], matching_order_launch);
        if (!base_launch.count) continue;
        const size_t found_before = result.matches.count;
        match_equal_resources(&result, &base_launch, other_launch);
        if (result.matches.count > found_before) continue;
        const match fastest = {quickest(&base_launch, TIMED_COUNTING),
                               quickest(&other_launch, TIMED_COUNTING)};
        match_list_add(&candidates, fastest);
    }
    if (candidates.count) match_changed_resources(&result, &candidates, base, other);
    free(candidates.at);
    return result;
}

const row *matching_best_launch(const row_list *rows, uint64_t points, timed_part part) {
    const row_list launches = rows_with_points(rows, points);
    if (!launches.count) return NULL;
    return part == TIMED_COUNTING ? best_at(&launches, points) : quickest(&launches, part);
}

/* The rows whose grid and block `others` have too. The caller frees `at`. */
static row_list launches_in_common(const row_list *rows, const row_list *others) {
    const row_list tried = sorted_copy(others, row_order_launch);
    row_list common = {0};
    for (size_t i = 0; i < rows->count; i++)
        if (row_list_find(&tried, rows->at[i], row_order_launch).count) row_list_add(&common, rows->at[i]);
    free(tried.at);
    return common;
}

static match best_of_each(const row_list *base, const row_list *other, uint64_t points, timed_part part) {
    return (match){matching_best_launch(base, points, part), matching_best_launch(other, points, part)};
}

match matching_best(const row_list *base, const row_list *other, uint64_t points, timed_part part) {
    row_list base_tried = rows_with_points(base, points);
    row_list other_tried = rows_with_points(other, points);
    if (base_tried.count == 1 && other_tried.count == 1) return (match){base_tried.at[0], other_tried.at[0]};

    const row_list base_common = launches_in_common(&base_tried, &other_tried);
    const row_list other_common = launches_in_common(&other_tried, &base_tried);
    if (base_common.count == base_tried.count || other_common.count == other_tried.count) {
        base_tried = base_common;
        other_tried = other_common;
    }
    match best = best_of_each(&base_tried, &other_tried, points, part);
    if (!match_has_part(best, part)) best = best_of_each(&base_tried, &other_tried, points, TIMED_WHOLE_JOB);
    free(base_common.at);
    free(other_common.at);
    return best;
}

matching matching_by_workload(const row_list *base, const row_list *other) {
    matching result = {0};
    row_list rest = *other;
    while (rest.count) {
        const row_list other_tried = row_list_take_group(&rest, order_by_points);
        const uint64_t points = other_tried.at[0]->points;
        const row_list base_tried = rows_with_points(base, points);
        if (!base_tried.count) continue;
        const match best = matching_best(&base_tried, &other_tried, points, TIMED_COUNTING);
        add_match(&result, best, base_tried.count, other_tried.count);
    }
    return result;
}

static bool both_have(const row_list *base, const row_list *other, uint64_t points) {
    return rows_with_points(base, points).count && rows_with_points(other, points).count;
}

uint64_t matching_lead_points(const row_list *base, const row_list *other) {
    uint64_t largest = 0;
    size_t sizes = 0;
    row_list rest = *other;
    while (rest.count) {
        const uint64_t points = row_list_take_group(&rest, order_by_points).at[0]->points;
        if (!rows_with_points(base, points).count) continue;
        largest = points;
        sizes++;
    }
    if (sizes < 2) return largest;

    const uint64_t quotes[] = {best_points(base), best_points(other)};
    uint64_t quoted = 0;
    for (size_t i = 0; i < COUNT_OF(quotes); i++)
        if (both_have(base, other, quotes[i])) quoted = max_u64(quoted, quotes[i]);
    return quoted ? quoted : largest;
}

matching matching_resized(const row_list *base, const row_list *other) {
    matching result = {0};
    if (!base->count || !other->count) return result;
    if (text_equal(base->at[0]->sampler_hash, other->at[0]->sampler_hash)) return result;
    const uint64_t base_points = best_points(base);
    const uint64_t other_points = best_points(other);
    if (both_have(base, other, base_points) || both_have(base, other, other_points)) return result;
    if (max_u64(base_points, other_points) / min_u64(base_points, other_points) > MOST_RESIZING)
        return result;
    const match best = {matching_best_launch(base, base_points, TIMED_COUNTING),
                        matching_best_launch(other, other_points, TIMED_COUNTING)};
    add_match(&result, best, rows_with_points(base, base_points).count,
              rows_with_points(other, other_points).count);
    return result;
}
