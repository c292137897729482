/* Pi's streams must add up to their total, and equal a replay on the CPU. */
#include "bench/measure/audit.h"

#include "bench/stats/random.h"
#include "core/stop.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    LONGEST_SAMPLED_REPLAY = 8192, /* points of a stream, which take one core some tens of microseconds */
    /* Points that each thread replays between two looks for Ctrl-C: a few tenths of a second at most. */
    SCALAR_POINTS_AT_ONCE = 1 << 24,
    TUNED_POINTS_AT_ONCE = 1 << 27,
    STREAM_START_COST = 64, /* in points */
};

typedef struct {
    const audit *audit;
    const driver *driver;
    uint32_t *reported, *replayed; /* for each stream of the piece */
    size_t room;
} pi_audit;

static void ask_for_stream_hits(void *data, piece_request *request) {
    pi_audit *self = data;
    if (request->piece.streams > self->room) {
        self->room = request->piece.streams;
        self->reported = must(reallocarray(self->reported, self->room, sizeof *self->reported));
        self->replayed = must(reallocarray(self->replayed, self->room, sizeof *self->replayed));
    }
    request->stream_hits = self->reported;
}

static bool replay(pi_audit *self, const piece *whole, uint32_t from, uint32_t count, error *err) {
    backend *cpu = self->audit->cpu;
    const piece_request request = {.piece = piece_streams(whole, from, count), .stream_hits = self->replayed};
    piece_result unused;
    if (!stop_check(err)) return false;
    if (!cpu->run(cpu, &request, &unused, err)) return false;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t reported = self->reported[from + i];
        if (reported == self->replayed[i]) continue;
        return fail(err, STATUS_WRONG,
                    "stream %" PRIu64 " had %u hits from point %" PRIu64 " on, but %u in a replay on the CPU",
                    whole->first_stream + from + i, reported, whole->first_point, self->replayed[i]);
    }
    return true;
}

static bool replay_every_stream(pi_audit *self, const piece *p, kernel_id kernel, error *err) {
    const uint64_t each_thread = kernel == KERNEL_TUNED ? TUNED_POINTS_AT_ONCE : SCALAR_POINTS_AT_ONCE;
    const uint64_t points = self->audit->cpu->info.threads * each_thread;
    const uint32_t step = (uint32_t)clamp_u64(points / (p->points + STREAM_START_COST), 1, p->streams);
    for (uint32_t from = 0; from < p->streams; from += step)
        if (!replay(self, p, from, (uint32_t)min_u64(step, p->streams - from), err)) return false;
    return true;
}

/* The first and last streams, the first that does not draw a point more, and two at random. */
static bool replay_some_streams(pi_audit *self, const piece *p, uint64_t random, error *err) {
    const uint32_t first_random = (uint32_t)(random_next(&random) % p->streams);
    const uint32_t second_random = (uint32_t)(random_next(&random) % p->streams);
    const uint32_t others[] = {p->streams - 1, p->longer % p->streams, first_random, second_random};
    if (!replay(self, p, 0, 1, err)) return false;
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (others[i] == 0) continue;
        if (!replay(self, p, others[i], 1, err)) return false;
    }
    return true;
}

/* A replay shares the hit rule with what it checks, so the rule is first held to a known answer. */
static bool check_hit_rule(backend *cpu, error *err) {
    const config telling = {
        {RNG_PHILOX, PRECISION_FLOAT, 1234, 1, 1, JOB_MAX_POINTS}, KERNEL_SCALAR, .threads = 1};
    const piece_request request = {.piece = {.first_point = AUDIT_TELLING_POINT, .streams = 1, .points = 1}};
    launch_info unused;
    piece_result result;
    if (!cpu->prepare(cpu, &telling, &unused, err)) return false;
    if (!cpu->run(cpu, &request, &result, err)) return false;
    if (!result.hits) return true;
    return fail(err, STATUS_WRONG,
                "this build rounds the hit rule wrongly; build it without fast-math or contraction");
}

static bool check_piece(void *data, const piece_request *request, const piece_result *result, error *err) {
    pi_audit *self = data;
    const piece *p = &request->piece;
    uint64_t sum = 0;
    for (uint32_t i = 0; i < p->streams; i++) sum += self->reported[i];
    if (sum != result->hits)
        return fail(err, STATUS_WRONG,
                    "the streams' counts add up to %" PRIu64 ", but their total was %" PRIu64, sum,
                    result->hits);

    const bool every_stream = self->audit->every_stream;
    if (!every_stream && p->points > LONGEST_SAMPLED_REPLAY) return true;
    backend *cpu = self->audit->cpu;
    const config other =
        audit_replay_config(&self->driver->backend->info, &self->driver->config, every_stream);
    launch_info unused;
    if (!cpu->prepare(cpu, &other, &unused, err)) return false;
    if (every_stream) return replay_every_stream(self, p, other.kernel, err);
    return replay_some_streams(self, p, result->hits, err);
}

static void free_room(pi_audit *self) {
    free(self->reported);
    free(self->replayed);
}

bool audit_pi(const audit *a, driver *d, piece_result *sum, error *err) {
    if (!check_hit_rule(a->cpu, err)) return false;
    pi_audit self = {a, d};
    const pass checking = {.fresh = true,
                           .end_points = LONGEST_SAMPLED_REPLAY,
                           .observer = {ask_for_stream_hits, check_piece, &self},
                           .console = a->console,
                           .deadline_s = a->deadline_s};
    const bool ok = driver_checked_pass(d, &checking, sum, err);
    free_room(&self);
    return ok;
}

static bool run_and_check(pi_audit *self, const piece *p, uint64_t *hits, error *err) {
    if (!piece_total_points(p)) return true;
    backend *b = self->driver->backend;
    piece_request request = {.piece = *p, .fresh = true};
    piece_result result;
    ask_for_stream_hits(self, &request);
    if (!b->run(b, &request, &result, err)) return false;
    *hits += result.hits;
    return check_piece(self, &request, &result, err);
}

bool audit_pi_piece(const audit *a, driver *d, const piece *p, uint64_t hits, error *err) {
    /* A long piece runs in two parts, of which the tail is short enough to be replayed. The cut is at an
     * even point, as every cut of pi's streams must be. */
    uint32_t head_points = 0;
    if (p->points > LONGEST_SAMPLED_REPLAY) head_points = (p->points - LONGEST_SAMPLED_REPLAY / 2) / 2 * 2;
    const piece head = {p->first_stream, p->first_point, p->streams, head_points};
    const piece tail = {p->first_stream, p->first_point + head_points, p->streams, p->points - head_points,
                        p->longer};
    pi_audit self = {a, d};
    uint64_t again = 0;
    bool ok = run_and_check(&self, &head, &again, err);
    if (ok) ok = run_and_check(&self, &tail, &again, err);
    free_room(&self);
    if (!ok) return false;
    if (again == hits) return true;
    return fail(err, STATUS_WRONG, "the job's last piece had %" PRIu64 " hits, but %" PRIu64 " in a repeat",
                hits, again);
}
