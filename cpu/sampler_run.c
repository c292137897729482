#include "cpu/sampler_run.h"

#include "cpu/guard.h"
#include "cpu/host.h"

#include <omp.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    PARTS_PER_THREAD = 16, /* so that a slow core holds the rest back by a few percent at most */
    WIDEST_VECTOR = 16,    /* streams, which a part should not leave half full */
};

/* What the threads of one piece share. */
typedef struct {
    const cpu_sampler *sampler;
    const piece_request *request;
    uint32_t part_streams;
    atomic_uint next_stream;
} shared_work;

typedef struct {
    shared_work *shared;
    sample_sums sums;
} thread_work;

/* Gives the batch its streams' first records, and moves `state` on to the stream after them. */
static void start_streams(const cpu_sampler *s, rng_state *state, stream_record *batch, uint32_t count) {
    const rng_id rng = s->config.job.rng;
    memset(batch, 0, count * sizeof *batch);
    for (uint32_t i = 0; i < count && rng != RNG_PHILOX; i++) {
        batch[i].state = *state;
        *state = jump_next_stream(s->tables, rng, *state);
    }
}

static const stream_record *records_to_continue(const shared_work *work, const piece *p) {
    const piece_request *request = work->request;
    if (request->start.records) return stream_window_within(&request->start, p).records;
    return work->sampler->held + (p->first_stream - request->piece.first_stream);
}

static void hand_over(thread_work *own, const piece *p, const stream_record *batch) {
    const piece_request *request = own->shared->request;
    for (uint32_t i = 0; i < p->streams; i++)
        sample_sums_add(&own->sums, p->first_stream + i, &batch[i], !request->more);
    if (request->more) {
        stream_record *held = own->shared->sampler->held + (p->first_stream - request->piece.first_stream);
        memcpy(held, batch, p->streams * sizeof *batch);
    }
    for (int i = 0; i < MAX_WINDOWS; i++) {
        const stream_window part = stream_window_within(&request->windows[i], p);
        if (!part.streams) continue;
        memcpy(part.records, batch + (part.first_stream - p->first_stream), part.streams * sizeof *batch);
    }
}

static void run_part(thread_work *own, const piece *part, volatile uint64_t *heartbeat) {
    const cpu_sampler *s = own->shared->sampler;
    const job *j = &s->config.job;
    const sampler_profile *profile = config_profile(&s->config);
    rng_state state = {{0}};
    if (!part->first_point) state = jump_to(s->tables, j, part->first_stream, 0);
    for (uint32_t from = 0; from < part->streams; from += CPU_SAMPLER_BATCH) {
        const piece p = piece_streams(part, from, (uint32_t)min_u64(part->streams - from, CPU_SAMPLER_BATCH));
        stream_record batch[CPU_SAMPLER_BATCH];
        if (p.first_point)
            memcpy(batch, records_to_continue(own->shared, &p), p.streams * sizeof *batch);
        else
            start_streams(s, &state, batch, p.streams);
        s->function(&(sampler_args){p.first_stream, p.first_point, p.streams, p.points, p.longer, j->seed,
                                    profile->centre, profile->scale, batch, .heartbeat = heartbeat});
        hand_over(own, &p, batch);
    }
}

static void run_parts(void *data, volatile uint64_t *heartbeat) {
    thread_work *own = data;
    shared_work *work = own->shared;
    const piece *whole = &work->request->piece;
    for (;;) {
        const uint32_t from = atomic_fetch_add(&work->next_stream, work->part_streams);
        if (from >= whole->streams) return;
        const piece part =
            piece_streams(whole, from, (uint32_t)min_u64(whole->streams - from, work->part_streams));
        run_part(own, &part, heartbeat);
    }
}

static uint32_t streams_in_part(const piece *p, uint32_t threads) {
    const uint64_t fair_share = divide_up(p->streams, threads);
    const uint64_t small_part = divide_up(fair_share, PARTS_PER_THREAD * WIDEST_VECTOR) * WIDEST_VECTOR;
    return (uint32_t)min_u64(fair_share, small_part);
}

bool cpu_sampler_run(cpu_sampler *s, const piece_request *request, piece_result *result, error *err) {
    const piece *p = &request->piece;
    const bool continues_held = p->first_point && !request->start.records;
    if (request->more && !continues_held) s->held = must(reallocarray(s->held, p->streams, sizeof *s->held));
    shared_work work = {s, request, streams_in_part(p, s->config.threads)};
    const int first_core = sched_getcpu();
#pragma omp parallel num_threads(s->config.threads)
    {
        if (omp_get_thread_num()) host_leave_core(first_core);
        thread_work own = {&work};
        error failure = {0};
        if (!guard_run(run_parts, &own, s->config.job.sampler->facts.timeout_s, &failure))
            work.next_stream = p->streams;
#pragma omp critical(cpu_sampler_results)
        {
            sample_sums_merge(&result->sums, &own.sums);
            result->threads++;
            error_take(err, &failure);
        }
    }
    return !err->status;
}
