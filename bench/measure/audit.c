#include "bench/measure/audit.h"

#include "bench/stats/stats.h"
#include "core/stop.h"
#include "cpu/cpu.h"
#include "cpu/host.h"

#include <inttypes.h>
#include <math.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>

enum { REPLAY_POINTS_PER_THREAD = 1 << 24 }; /* between looks for Ctrl-C */

auditor auditor_new(bool full) { return (auditor){.cpu = cpu_open(host_cores()), .full = full}; }

void auditor_free(auditor *a) {
    if (a->cpu) a->cpu->close(a->cpu);
    tdestroy(a->counts, free);
    free(a->reported);
    free(a->replayed);
}

uint32_t *auditor_room(auditor *a, const piece *p) {
    if (p->streams > a->room) {
        a->room = p->streams;
        a->reported = must(reallocarray(a->reported, a->room, sizeof *a->reported));
        a->replayed = must(reallocarray(a->replayed, a->room, sizeof *a->replayed));
    }
    return a->reported;
}

config audit_replay_config(const device_info *device, const config *c, bool many) {
    const bool on_cpu = !device->gpu;
    const bool tuned = on_cpu ? c->kernel == KERNEL_SCALAR : many;
    return (config){.job = c->job, .kernel = tuned ? KERNEL_TUNED : KERNEL_SCALAR, .threads = many ? 0 : 1};
}

static bool replay(auditor *a, const piece *whole, uint32_t from, uint32_t count, error *err) {
    const piece_request request = {.piece = piece_streams(whole, from, count), .stream_hits = a->replayed};
    piece_result unused;
    if (!stop_check(err) || !a->cpu->run(a->cpu, &request, &unused, err)) return false;
    for (uint32_t i = 0; i < count; i++)
        if (a->replayed[i] != a->reported[from + i])
            return fail(
                err, STATUS_WRONG,
                "stream %" PRIu64 " had %u hits from point %" PRIu64 " on, but %u in a replay on the CPU",
                whole->first_stream + from + i, a->reported[from + i], whole->first_point, a->replayed[i]);
    return true;
}

static bool replay_all(auditor *a, const piece *p, bool tuned, error *err) {
    const uint64_t points = (uint64_t)a->cpu->info.threads * REPLAY_POINTS_PER_THREAD * (tuned ? 8 : 1);
    const uint32_t step = (uint32_t)clamp_u64(points / (p->points + 64), 1, p->streams);
    for (uint32_t from = 0; from < p->streams; from += step)
        if (!replay(a, p, from, (uint32_t)min_u64(step, p->streams - from), err)) return false;
    return true;
}

static bool replay_some(auditor *a, const piece *p, uint64_t choice, error *err) {
    const uint64_t lot = random_next(&choice), count = p->streams;
    const uint32_t streams[] = {0, p->streams - 1, p->longer < count ? p->longer : 0,
                                (uint32_t)((lot >> 32) * count >> 32),
                                (uint32_t)((uint32_t)lot * count >> 32)};
    for (size_t i = 0; i < COUNT_OF(streams); i++)
        if ((!i || streams[i]) && !replay(a, p, streams[i], 1, err)) return false;
    return true;
}

/* A replay shares the hit rule with what it checks, so the rule is first held to a known answer. */
static bool check_rule(const auditor *a, error *err) {
    const config telling = {
        {RNG_PHILOX, PRECISION_FLOAT, 1234, 1, 1, JOB_MAX_POINTS}, KERNEL_SCALAR, .threads = 1};
    piece_result result;
    return a->cpu->prepare(a->cpu, &telling, &(launch_info){0}, err) &&
           a->cpu->run(a->cpu, &(piece_request){{0, AUDIT_TELLING_POINT, 1, 1}}, &result, err) &&
           (!result.hits ||
            fail(err, STATUS_WRONG,
                 "this build rounds the hit rule wrongly; build it without fast-math or contraction"));
}

bool audit_piece(auditor *a, const device_info *device, const config *c, const piece *p, uint64_t hits,
                 error *err) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < p->streams; i++) sum += a->reported[i];
    if (sum != hits)
        return fail(err, STATUS_WRONG,
                    "the streams' counts add up to %" PRIu64 ", but their total was %" PRIu64, sum, hits);
    if (!a->full && p->points > AUDIT_REPLAY_POINTS) return true;
    if (a->full && !check_rule(a, err)) return false;
    const config other = audit_replay_config(device, c, a->full);
    launch_info unused;
    if (!a->cpu->prepare(a->cpu, &other, &unused, err)) return false;
    return a->full ? replay_all(a, p, other.kernel == KERNEL_TUNED, err) : replay_some(a, p, hits, err);
}

typedef struct {
    job job;
    uint64_t hits;
    char by[40];
} first_count;

static int by_job(const void *a, const void *b) { return job_order(a, b); }

bool audit_job(auditor *a, const row *w, error *err) {
    first_count *own = allocate(1, sizeof *own);
    *own = (first_count){row_job(w), w->hits};
    snprintf(own->by, sizeof own->by, "%.30s %s", w->device, kernel_names[w->kernel]);
    const first_count *first = *(first_count **)must(tsearch(own, &a->counts, by_job));
    if (first != own) free(own);
    return first->hits == w->hits ||
           fail(err, STATUS_WRONG,
                "one job has two counts: %" PRIu64 " from %s, but %" PRIu64
                " from %s %s; --verify full shows which is wrong",
                first->hits, first->by, w->hits, w->device, kernel_names[w->kernel]);
}

bool audit_estimate(const job *j, uint64_t hits, error *err) {
    const double estimate = job_estimate(hits, j->points);
    return job_is_plausible(j, hits) ||
           fail(err, STATUS_WRONG, "the estimate %.9g is %.1f standard errors from pi", estimate,
                fabs(estimate - PI) / job_standard_error(j->points));
}

bool audit_repeat(uint64_t hits, uint64_t first_hits, error *err) {
    return hits == first_hits ||
           fail(err, STATUS_WRONG, "a repeat had %" PRIu64 " hits, not %" PRIu64, hits, first_hits);
}
