#include "bench/tune/tuner.h"

#include "bench/results/best.h"
#include "bench/sweep/presets.h"
#include "core/clock.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_CANDIDATES = 10000, FEW_POINTS = 1 << 24 };

/* What the device has shown of a candidate's longest job. */
typedef struct {
    driver run;
    timings times;
    uint64_t hits;
    bool verified;
} history;

typedef struct {
    rig *rig;
    device *device;
    tuning *tuning;
    history *histories;
    double points_per_s; /* as last seen, which spares each candidate a cautious first slice */
    error *err;
} tuner;

static config config_of(const tuning *t, uint64_t grid, uint64_t block, uint64_t points) {
    config c = t->request.config;
    c.job.grid = grid;
    c.job.block = block;
    c.job.points = points;
    return c;
}

static size_t add_candidate(tuning *t, uint64_t grid, uint64_t block, bool allowed) {
    for (size_t i = 0; i < t->count; i++)
        if (t->candidates[i].grid == grid && t->candidates[i].block == block) return i;
    t->candidates = grow(t->candidates, t->count, sizeof *t->candidates);
    t->candidates[t->count] = (candidate){grid, block, allowed};
    return t->count++;
}

/* Returns false, with no error, for a block that the kernel cannot take. */
static bool describe_block(const tuner *u, uint64_t block, launch_info *launch, error *unfit) {
    const config c = config_of(u->tuning, 1, block, 1);
    error own = {0};
    if (u->device->backend->prepare(u->device->backend, &c, launch, &own)) return true;
    error_set(own.status == STATUS_UNFIT ? unfit : u->err, own.status, "%s", own.message);
    return false;
}

static bool add_grids(tuner *u, const axis *grids, uint64_t block, uint64_t resident) {
    tuning *t = u->tuning;
    const uint64_t sms = u->device->backend->info.multiprocessors, points = t->request.config.job.points;
    for (const axis_value *v = grids->values; v < grids->values + grids->count; v++) {
        const config c = config_of(t, axis_grid(*v, (uint32_t)sms), block, points);
        if (!job_check(&c.job, u->err)) return false;
        if (t->request.grids.count || job_streams(&c.job) <= points)
            add_candidate(t, c.job.grid, block, true);
    }
    if (t->request.grids.count) return true;
    for (uint64_t waves = 1; waves <= 2; waves++)
        if (waves * resident * sms * block <= points) add_candidate(t, waves * resident * sms, block, true);
    /* A small job may be quickest on a part of the card. */
    for (uint64_t grid = sms / 2; grid && points < FEW_POINTS; grid /= 4) add_candidate(t, grid, block, true);
    if (points < sms * block) add_candidate(t, divide_up(points, block), block, true);
    return true;
}

/* Blocks that divide evenly among a multiprocessor's four schedulers come first, and among them those with
 * about 1024 threads on each multiprocessor. */
static int by_promise(const void *first, const void *second, void *multiprocessors) {
    const candidate *a = first, *b = second;
    const double usual = 1024.0 * *(const uint32_t *)multiprocessors;
    const double far_a = fabs(log2((double)(a->grid * a->block) / usual)) + (a->block % 128 ? 3 : 0);
    const double far_b = fabs(log2((double)(b->grid * b->block) / usual)) + (b->block % 128 ? 3 : 0);
    return far_a == far_b ? order_of_keys((uint64_t[]){b->block, a->grid}, (uint64_t[]){a->block, b->grid}, 2)
           : far_a < far_b ? -1
                           : 1;
}

static bool list_candidates(tuner *u, const axis *grids, const axis *blocks) {
    tuning *t = u->tuning;
    if (grids->count * blocks->count > MOST_CANDIDATES)
        return fail(u->err, STATUS_USAGE,
                    "--grid and --block make %zu launches, more than the limit of %d; shorten their lists",
                    grids->count * blocks->count, MOST_CANDIDATES);
    error unfit = {0};
    launch_info launch = {0};
    for (size_t i = 0; i < blocks->count && !u->err->status; i++)
        if (describe_block(u, blocks->values[i].value, &launch, &unfit))
            add_grids(u, grids, blocks->values[i].value, launch.resident_blocks);
    if (u->err->status || !t->count) return fail(u->err, STATUS_USAGE, "%s", unfit.message);
    qsort_r(t->candidates, t->count, sizeof *t->candidates, by_promise,
            &u->device->backend->info.multiprocessors);
    const bool unbounded = !t->request.grids.count && !t->request.blocks.count;
    t->common[COMMON_OCCUPANCY] = add_candidate(t, launch.suggested_grid, launch.suggested_block, unbounded);
    t->common[COMMON_1024_BY_256] = add_candidate(t, 1024, 256, unbounded);
    for (int i = 0; i < COMMON_COUNT; i++) t->candidates[t->common[i]].common = true;
    return true;
}

static bool verify(tuner *u, history *h) {
    piece_result audited;
    h->verified =
        driver_pass(&h->run, &(pass){.fresh = true, .auditor = &u->rig->auditor}, &audited, u->err) &&
        audit_repeat(audited.hits, h->hits, u->err);
    return h->verified;
}

static bool start(tuner *u, driver *run, const config *c) {
    const bool ok = driver_start(run, u->device->backend, c, u->err);
    run->points_per_s = u->points_per_s;
    return ok;
}

static bool run_trial(void *context, size_t index, uint64_t points, bool kept, trial *result) {
    tuner *u = context;
    const tuning *t = u->tuning;
    const config c = config_of(t, t->candidates[index].grid, t->candidates[index].block, points);
    const bool again = kept && u->histories[index].run.config.job.points == points;
    history h = again ? u->histories[index] : (history){0};
    piece_result timed, whole;
    if (!start(u, &h.run, &c) || !driver_pass(&h.run, &(pass){.fresh = true}, &timed, u->err)) return false;
    if (!again) h.hits = timed.hits;
    if (!audit_estimate(&c.job, timed.hits, u->err) || !audit_repeat(timed.hits, h.hits, u->err))
        return false;
    whole = timed;
    /* Events add the same few microseconds to every launch, which only the whole job's time must be free of.
     */
    const bool apart = points == t->request.config.job.points && timed.wall_s < EVENTS_MATTER_S / 4;
    if (apart && !(driver_pass(&h.run, &(pass){.fresh = true, .wall_only = true}, &whole, u->err) &&
                   audit_repeat(whole.hits, h.hits, u->err)))
        return false;
    *result = (trial){timed.setup_s, timed.count_s, whole.wall_s};
    if (!kept) return true;
    u->points_per_s = fmax(u->points_per_s, h.run.points_per_s);
    timed.wall_s = whole.wall_s;
    timings_add(&h.times, &timed, true);
    if (t->request.every_row && !h.verified && !verify(u, &h)) return false;
    u->histories[index] = h;
    return true;
}

static double read_clock(void *context) {
    (void)context;
    return clock_now_s();
}

static void make_rows(const tuner *u) {
    tuning *t = u->tuning;
    row conditions = row_blank();
    record_conditions(u->rig, u->device, &conditions);
    t->rows = allocate(t->count, sizeof *t->rows);
    for (size_t i = 0; i < t->count; i++) {
        const history *h = &u->histories[i];
        if (!t->candidates[i].points) continue;
        row *w = &t->rows[i];
        *w = record_start(u->rig, &u->device->backend->info, &h->run.config);
        w->experiment = i == t->best ? EXPERIMENT_SEARCH " " EXPERIMENT_BEST : EXPERIMENT_SEARCH;
        w->hits = h->hits;
        record_launch(w, &h->run.launch);
        timings_record(&h->times, w);
        record_conditions_like(u->device, &conditions, w);
        row_derive(w);
    }
}

static bool run_search(tuner *u, double deadline_s) {
    tuning *t = u->tuning;
    const uint64_t points = t->request.config.job.points,
                   warm_points = min_u64(points, (uint64_t)u->device->backend->info.multiprocessors << 22);
    const config first = config_of(t, t->candidates[0].grid, t->candidates[0].block, warm_points);
    driver warming;
    if (!start(u, &warming, &first) ||
        !measure_keep_busy(&warming,
                           clock_now_s() < u->device->warm_until_s ? 0 : fmin(t->request.budget_s / 20, 0.2),
                           UNKNOWN, u->err))
        return false;
    u->points_per_s = warming.points_per_s;
    const search_goal goal = {points, t->request.objective, deadline_s - clock_now_s()};
    const candidate *best =
        search_launches(t->candidates, t->count, &goal, &(search_device){run_trial, read_clock, u});
    u->device->warm_until_s = clock_now_s() + STAYS_WARM_S;
    if (!best || (u->err->status && u->err->status != STATUS_STOPPED)) return false;

    t->best = (size_t)(best - t->candidates);
    history *h = &u->histories[t->best];
    if (!u->err->status && !h->verified &&
        start(u, &h->run, &(config){h->run.config.job, h->run.config.kernel, .path = h->run.config.path}))
        verify(u, h);
    t->launch = h->run.launch;
    t->found = !u->err->status || u->err->status == STATUS_STOPPED;
    make_rows(u);
    return !u->err->status;
}

bool tuner_takes(const device_info *info, error *err) {
    return info->events ||
           fail(err, STATUS_USAGE,
                "a launch is tuned on one GPU, and %s is not one; name one with --device gpu:N", info->id);
}

bool tuner_run(rig *r, device *d, const tune_request *request, tuning *result, error *err) {
    const double deadline_s = clock_now_s() + request->budget_s;
    *result = (tuning){*request};
    tuner u = {r, d, result, .err = err};
    if (!tuner_takes(&d->backend->info, err)) return false;
    axis grids = {0}, blocks = {0};
    bool ok = axis_parse(AXIS_GRID, EVERY_GRID, &grids, err) &&
              axis_parse(AXIS_BLOCK, EVERY_BLOCK, &blocks, err) &&
              list_candidates(&u, request->grids.count ? &request->grids : &grids,
                              request->blocks.count ? &request->blocks : &blocks);
    u.histories = allocate(result->count, sizeof *u.histories);
    ok = ok && run_search(&u, deadline_s);
    if (!ok && err->status != STATUS_USAGE && err->status != STATUS_STOPPED)
        error_prefix(err, "%s", d->backend->info.id);
    free(u.histories);
    free(grids.values);
    free(blocks.values);
    return ok;
}

void tuning_free(tuning *t) {
    free(t->candidates);
    free(t->rows);
}
