#include "bench/measure/driver.h"

#include "bench/measure/spoiled.h"
#include "bench/text/number.h"
#include "core/clock.h"
#include "core/stop.h"

#include <inttypes.h>
#include <math.h>

#define PIECE_S 0.2                   /* well within a display's watchdog, and long beside a launch */
#define TELLING_PIECE_S (PIECE_S / 4) /* a shorter piece is largely overhead, and says little of the rate */
#define SHORTEST_PIECE_S (1.5 * TELLING_PIECE_S)
#define PROGRESS_AFTER_S 1.0
/* The time left is only an estimate, so a pass gives up only if even this share of it would overrun. */
#define SURE_SHARE_OF_ESTIMATE 0.5

/* Pi's first piece is short on the slowest device of each kind, even if it has only one stream. */
enum { FIRST_CPU_POINTS = 1 << 23, FIRST_GPU_POINTS = 1 << 25, FIRST_STREAM_POINTS = 1 << 16 };

typedef struct {
    double start_s;
    uint64_t points;
} progress;

/* The first launch of a kernel loads it, so one point is counted here, where nothing is timed. */
bool driver_start(driver *d, backend *b, const config *c, error *err) {
    *d = (driver){.backend = b, .config = *c};
    if (!b->prepare(b, c, &d->launch, err)) return false;
    const piece_request one_point = {.piece = {.streams = 1, .points = 1}, .fresh = true};
    piece_result unused;
    return b->run(b, &one_point, &unused, err);
}

/* Near a deadline a piece is shorter, so that little is lost in finding that the job will not fit. */
static double seconds_for_next_piece(const pass *p) {
    if (!p->deadline_s) return PIECE_S;
    return fmin(fmax(p->deadline_s - clock_now_s(), SHORTEST_PIECE_S), PIECE_S);
}

static uint64_t points_for_next_piece(const driver *d, const pass *p) {
    const job *j = &d->config.job;
    if (d->points_per_s)
        return (uint64_t)fmin(d->points_per_s * seconds_for_next_piece(p), (double)JOB_MAX_POINTS);
    /* A sample may take any time, so the first piece is as short as a piece can be. */
    if (j->sampler) return 0;
    const uint64_t for_device = d->backend->info.gpu ? FIRST_GPU_POINTS : FIRST_CPU_POINTS;
    return min_u64(for_device, min_u64(job_streams(j), for_device) * FIRST_STREAM_POINTS);
}

static bool check_samples(driver *d, const piece *p, const sample_sums *sums, error *err) {
    if (sums->spoiled) return spoiled_explain(d->backend, &d->config, ~sums->spoiled, p, err);
    if (sums->samples == piece_total_points(p)) return true;
    return fail(err, STATUS_WRONG, "the streams drew %" PRIu64 " samples of a piece that has %" PRIu64,
                sums->samples, piece_total_points(p));
}

static bool run_piece(driver *d, const pass *p, piece_request *request, piece_result *result, error *err) {
    const piece_observer *observer = &p->observer;
    if (!stop_check(err)) return false;
    if (observer->before) observer->before(observer->data, request);
    if (!d->backend->run(d->backend, request, result, err)) return false;
    if (d->config.job.sampler && !check_samples(d, &request->piece, &result->sums, err)) return false;
    if (!observer->after) return true;
    return observer->after(observer->data, request, result, err);
}

static void add_piece(piece_result *sum, const piece_result *result) {
    piece_result_add_counts(sum, result);
    sum->count_s += result->count_s;
    sum->setup_s += result->setup_s;
    sum->wall_s += result->wall_s;
    sum->threads = result->threads;
}

static double counting_seconds(const piece_result *result) {
    return result->count_s ? result->count_s : result->wall_s;
}

/* A short piece can only show that the device is faster than was thought. */
static void learn_rate(driver *d, const piece *p, const piece_result *result) {
    const double seen = (double)piece_total_points(p) / counting_seconds(result);
    d->points_per_s = counting_seconds(result) > TELLING_PIECE_S ? seen : fmax(d->points_per_s, seen);
}

static bool check_deadline(const driver *d, const pass *p, const progress *so_far, const piece_result *last,
                           error *err) {
    const uint64_t points_left = d->config.job.points - so_far->points;
    if (!p->deadline_s || !points_left) return true;
    const bool rate_known = counting_seconds(last) > TELLING_PIECE_S;
    const double left_s = rate_known ? (double)points_left / d->points_per_s : 0;
    if (clock_now_s() + SURE_SHARE_OF_ESTIMATE * left_s <= p->deadline_s) return true;
    return fail(err, STATUS_OUT_OF_TIME, "out of time");
}

static void show_progress(const driver *d, console *c, const progress *so_far, uint64_t hits) {
    const double elapsed_s = clock_now_s() - so_far->start_s;
    if (!c || elapsed_s < PROGRESS_AFTER_S || !console_wants_progress(c)) return;
    const double share = (double)so_far->points / (double)d->config.job.points;
    /* A sampler's sums arrive only as its streams end. */
    shown estimate = {""};
    if (!d->config.job.sampler) estimate = show("pi = %.9f so far, ", job_estimate(hits, so_far->points));
    console_progress(c, "%s: %.1f%% counted, %s%s left", d->backend->info.id, 100 * share, estimate.text,
                     show_seconds(elapsed_s * (1 / share - 1)).text);
}

bool driver_pass(driver *d, const pass *p, piece_result *sum, error *err) {
    progress so_far = {.start_s = clock_now_s()};
    piece_size size = {.fill = d->launch.fill,
                       .end_points = p->end_points,
                       .most_points = p->most_points,
                       .grain = d->launch.grain};
    piece_cursor cursor = {0};
    *sum = (piece_result){0};
    for (;;) {
        size.points = points_for_next_piece(d, p);
        piece_request request = {.wall_only = p->wall_only};
        const bool has_piece = piece_next(&d->config.job, &cursor, size, &request.piece);
        if (!has_piece) return true;
        request.fresh = p->fresh && !request.piece.first_point;
        request.more = cursor.point != 0;
        piece_result result;
        if (!run_piece(d, p, &request, &result, err)) return false;
        add_piece(sum, &result);
        learn_rate(d, &request.piece, &result);
        so_far.points += piece_total_points(&request.piece);
        if (!check_deadline(d, p, &so_far, &result, err)) return false;
        show_progress(d, p->console, &so_far, sum->hits);
    }
}

bool driver_checked_pass(driver *d, const pass *p, piece_result *sum, error *err) {
    if (!driver_pass(d, p, sum, err)) return false;
    const answer given = answer_of(&d->config, sum);
    if (d->answered) return answer_check_repeat(&d->backend->info, &d->config, &d->answer, &given, err);
    d->answered = true;
    d->answer = given;
    return answer_check_plausible(&d->config.job, &given, err);
}
