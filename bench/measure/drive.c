#include "bench/measure/drive.h"

#include "bench/text/number.h"
#include "core/clock.h"
#include "core/stop.h"

#include <math.h>

#define SLICE_S 0.2
enum {
    FIRST_POINTS = 1 << 23, /* short on the slowest device, unless it is for few streams */
    FIRST_STREAM_POINTS = 1 << 16,
    PROGRESS_AFTER_S = 1,
};

bool driver_start(driver *d, backend *b, const config *c, error *err) {
    *d = (driver){.backend = b, .config = *c, .slice_s = SLICE_S};
    const piece_request first = {.piece = {.streams = 1, .points = 1}, .fresh = true};
    piece_result unused;
    return b->prepare(b, c, &d->launch, err) && b->run(b, &first, &unused, err);
}

static uint64_t slice_points(const driver *d, double points_per_s) {
    const device_info *info = &d->backend->info;
    const uint64_t streams = job_streams(&d->config.job);
    if (points_per_s) return (uint64_t)fmin(points_per_s * d->slice_s, (double)JOB_MAX_POINTS);
    return min_u64((uint64_t)FIRST_POINTS * (info->gpu ? 4 : 1),
                   min_u64(streams, FIRST_POINTS) * FIRST_STREAM_POINTS);
}

static void show_progress(const driver *d, console *c, uint64_t done, uint64_t hits, double elapsed_s) {
    const double share = (double)done / (double)d->config.job.points;
    if (!c || elapsed_s < PROGRESS_AFTER_S || !console_wants_progress(c)) return;
    console_progress(c, "%s: %.1f%% counted, pi = %.9f so far, %s left", d->backend->info.id, 100 * share,
                     job_estimate(hits, done), show_seconds(elapsed_s * (1 / share - 1)).text);
}

static bool run_piece(driver *d, const pass *p, piece_request *request, piece_result *result, error *err) {
    if (!stop_check(err)) return false;
    if (p->deadline_s && clock_now_s() > p->deadline_s) return fail(err, STATUS_STOPPED, "out of time");
    if (p->auditor) request->stream_hits = auditor_room(p->auditor, &request->piece);
    return d->backend->run(d->backend, request, result, err) &&
           (!p->auditor ||
            audit_piece(p->auditor, &d->backend->info, &d->config, &request->piece, result->hits, err));
}

bool driver_pass(driver *d, const pass *p, piece_result *sum, error *err) {
    const double start = clock_now_s();
    piece_size size = {.fill = d->launch.fill, .end_points = p->auditor ? AUDIT_REPLAY_POINTS : 0};
    piece_cursor cursor = {0};
    double rate = d->points_per_s;
    *sum = (piece_result){0};
    for (uint64_t done = 0;;) {
        size.points = slice_points(d, rate);
        piece_request request = {.wall_only = p->wall_only};
        if (!piece_next(&d->config.job, &cursor, size, &request.piece)) break;
        request.fresh = p->fresh && !request.piece.first_point;
        request.more = cursor.point != 0;
        piece_result result;
        if (!run_piece(d, p, &request, &result, err)) return false;
        sum->hits += result.hits;
        sum->count_s += result.count_s;
        sum->setup_s += result.setup_s;
        sum->wall_s += result.wall_s;
        sum->threads = result.threads;

        /* A short piece is mostly overhead, so it can only show that the device is faster than thought. */
        const double seconds = result.count_s ? result.count_s : result.wall_s;
        const double seen = (double)piece_total_points(&request.piece) / seconds;
        rate = seconds > d->slice_s / 4 ? seen : fmax(rate, seen);
        done += piece_total_points(&request.piece);
        /* A job that would overrun by far leaves its time to others. */
        const double left_s = seconds > d->slice_s / 4 ? (double)(d->config.job.points - done) / rate : 0;
        if (p->deadline_s && left_s && clock_now_s() + left_s / 2 > p->deadline_s)
            return fail(err, STATUS_STOPPED, "out of time");
        show_progress(d, p->console, done, sum->hits, clock_now_s() - start);
    }
    d->points_per_s = rate;
    return true;
}
