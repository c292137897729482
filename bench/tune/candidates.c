#include "bench/tune/candidates.h"

#include "bench/jobs/presets.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_CANDIDATES = 10000, /* more could not each be timed once in any likely budget */
    MOST_WHOLE_WAVES = 2,
    SMALL_JOB_POINTS = 1 << 24, /* which takes a card about as long as launching it does */
    SMALL_GRID_STEP = 4,
};
/* The best launch usually has about this many threads on each multiprocessor, in blocks that divide evenly
 * among its four schedulers. An uneven block is taken to be as unpromising as being eight times off in
 * threads. */
enum { USUAL_THREADS = 1024, EVEN_BLOCK = 128, UNEVEN_PENALTY = 3 };

typedef struct {
    candidate_list *list;
    backend *card;
    const config *config;
    const axis *grids;
    bool grids_given; /* by the user, who then gets those and no others */
} listing;

/* Returns its index. One that is listed already is left as it is. */
static size_t add_candidate(candidate_list *list, uint64_t grid, uint64_t block, bool allowed) {
    for (size_t i = 0; i < list->count; i++)
        if (list->at[i].grid == grid && list->at[i].block == block) return i;
    list->at = grow(list->at, list->count, sizeof *list->at);
    list->at[list->count] = (candidate){grid, block, allowed};
    list->count++;
    return list->count - 1;
}

static bool add_listed_grids(const listing *work, uint64_t block, error *err) {
    job j = work->config->job;
    j.block = block;
    for (size_t i = 0; i < work->grids->count; i++) {
        j.grid = axis_grid(work->grids->values[i], work->card->info.multiprocessors);
        if (!job_check(&j, err)) return false;
        if (work->grids_given || job_streams(&j) <= j.points) add_candidate(work->list, j.grid, block, true);
    }
    return true;
}

/* Whole waves, and for a small job, which may be quickest on a part of the card, small grids. */
static void add_fitted_grids(const listing *work, uint64_t block, uint64_t resident_blocks) {
    const uint64_t multiprocessors = work->card->info.multiprocessors, points = work->config->job.points;
    for (uint64_t waves = 1; waves <= MOST_WHOLE_WAVES; waves++) {
        const uint64_t grid = waves * resident_blocks * multiprocessors;
        if (grid * block <= points) add_candidate(work->list, grid, block, true);
    }
    if (points < SMALL_JOB_POINTS)
        for (uint64_t grid = multiprocessors / 2; grid; grid /= SMALL_GRID_STEP)
            add_candidate(work->list, grid, block, true);
    if (points < multiprocessors * block) add_candidate(work->list, divide_up(points, block), block, true);
}

bool candidates_describe_block(backend *card, const config *c, uint64_t block, launch_info *launch,
                               error *err) {
    config one_block = *c;
    one_block.job.grid = 1;
    one_block.job.block = block;
    one_block.job.points = 1;
    return card->prepare(card, &one_block, launch, err);
}

/* A block that the kernel cannot take goes into `unfit`, and is no failure. */
static bool add_block(const listing *work, uint64_t block, launch_info *launch, error *unfit, error *err) {
    error outcome = {0};
    if (!candidates_describe_block(work->card, work->config, block, launch, &outcome)) {
        error_take(outcome.status == STATUS_UNFIT ? unfit : err, &outcome);
        return !err->status;
    }
    if (!add_listed_grids(work, block, err)) return false;
    if (!work->grids_given) add_fitted_grids(work, block, launch->resident_blocks);
    return true;
}

static double distance_from_usual(const candidate *c, uint32_t multiprocessors) {
    const double threads_each = (double)(c->grid * c->block) / multiprocessors;
    return fabs(log2(threads_each / USUAL_THREADS)) + (c->block % EVEN_BLOCK ? UNEVEN_PENALTY : 0);
}

static int by_promise(const void *first, const void *second, void *card) {
    const candidate *a = first, *b = second;
    const uint32_t multiprocessors = ((const backend *)card)->info.multiprocessors;
    const double own = distance_from_usual(a, multiprocessors);
    const double other = distance_from_usual(b, multiprocessors);
    if (own != other) return own < other ? -1 : 1;
    return a->block == b->block ? order_of(a->grid, b->grid) : order_of(b->block, a->block);
}

static bool list_launches(const listing *work, const axis *blocks, bool bounded, error *err) {
    candidate_list *list = work->list;
    const size_t launches = work->grids->count * blocks->count;
    if (launches > MOST_CANDIDATES)
        return fail(err, STATUS_USAGE,
                    "--grid and --block make %zu launches, more than the limit of %d; shorten their lists",
                    launches, MOST_CANDIDATES);
    error unfit = {0};
    launch_info launch = {0};
    for (size_t i = 0; i < blocks->count; i++)
        if (!add_block(work, blocks->values[i].value, &launch, &unfit, err)) return false;
    if (!list->count) return fail(err, STATUS_USAGE, "%s", unfit.message);
    qsort_r(list->at, list->count, sizeof *list->at, by_promise, work->card);
    list->common[COMMON_OCCUPANCY] =
        add_candidate(list, launch.suggested_grid, launch.suggested_block, !bounded);
    list->common[COMMON_1024_BY_256] = add_candidate(list, 1024, 256, !bounded);
    for (int i = 0; i < COMMON_COUNT; i++) list->at[list->common[i]].common = true;
    return true;
}

bool candidates_list(candidate_list *list, backend *card, const config *c, const axis *grids,
                     const axis *blocks, error *err) {
    axis usual_grids = {0}, usual_blocks = {0};
    axis_parse(AXIS_GRID, EVERY_GRID, &usual_grids, err);
    axis_parse(AXIS_BLOCK, EVERY_BLOCK, &usual_blocks, err);
    const listing work = {list, card, c, grids->count ? grids : &usual_grids, grids->count};
    const bool ok =
        list_launches(&work, blocks->count ? blocks : &usual_blocks, grids->count || blocks->count, err);
    free(usual_grids.values);
    free(usual_blocks.values);
    return ok;
}
