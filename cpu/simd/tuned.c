/* The tuned kernel: fills lanes with streams, screens them a chunk at a time, and recounts doubtful lanes. */
#include "cpu/simd/lanes.h"

enum {
    CHUNK = 240,           /* points; a whole number of every generator's unrolled turns */
    SHORTEST_SEGMENT = 256 /* points; below this, the jump to a segment costs more than idle lanes do */
};

typedef struct {
    const cpu_task *task;
    const lane_kernel *kernel;
    uint32_t lanes;
    batch batches[2];
    int current;
    lane_words hits;
} worker;

static const lane_kernel *kernel_for(rng_id rng) {
    static const lane_kernel *const kernels[RNG_COUNT] = {&FOR_ISA(lanes_xorwow), &FOR_ISA(lanes_philox),
                                                          &FOR_ISA(lanes_mrg32k3a)};
    return kernels[rng];
}

uint32_t FOR_ISA(cpu_lanes)(rng_id rng) { return kernel_for(rng)->vectors * WIDTH; }

INLINE void lane_put(worker *w, uint32_t lane, rng_state s) {
    UNROLLED (k, STATE_WORDS) w->batches[w->current].w[k].lane[lane] = s.w[k];
}

static uint32_t lane_count(const worker *w, uint32_t lane, uint32_t points) {
    rng_state s;
    UNROLLED (k, STATE_WORDS) s.w[k] = w->batches[w->current].w[k].lane[lane];
    return FOR_ISA(scalar_stream)(w->task->job, &s, points);
}

INLINE bool any_lane(words mask) {
    long long any = 0;
    UNROLLED (i, WIDTH / 2) any |= ((longs)mask)[i];
    return any;
}

/* Draws `points` points in every lane, and adds them up in the first `counted` lanes at least. */
static void advance(worker *w, uint32_t points, uint32_t counted) {
    const job *j = w->task->job;
    const uint32_t doubtful = tally_doubtful(screen_band(j->rng, j->precision));
    for (uint32_t now; points; points -= now, w->current ^= 1) {
        now = (uint32_t)min_u64(points, CHUNK);
        tally tallies[MAX_VECTORS];
        w->kernel->screen[j->precision](&w->batches[w->current], &w->batches[w->current ^ 1], now, tallies);
        for (uint32_t v = 0; v * WIDTH < counted; v++) {
            w->hits.vector[v] += now - tallies[v].misses;
            if (!any_lane((words)(tallies[v].closest <= doubtful))) continue;
            for (uint32_t i = 0, lane = v * WIDTH; i < WIDTH && lane < counted; i++, lane++)
                if (tallies[v].closest[i] <= doubtful)
                    w->hits.lane[lane] += lane_count(w, lane, now) - (now - tallies[v].misses[i]);
        }
    }
}

/* One stream a lane, from stream `first`, each with `drawn` points behind it. Moves `s` on past them. */
static uint64_t count_across(worker *w, uint32_t first, uint32_t streams, uint32_t drawn, rng_state *s) {
    const cpu_task *task = w->task;
    const piece p = piece_streams(&task->piece, first, streams);
    const bool in_pairs = task->job->rng == RNG_PHILOX && task->job->precision == PRECISION_FLOAT;
    for (uint32_t lane = 0; lane < w->lanes; lane++) {
        lane_put(w, lane, *s);
        if (lane < streams) *s = jump_next_stream(task->tables, task->job->rng, *s);
    }
    const uint32_t left = p.points - drawn, odd = in_pairs ? left % 2 : 0;
    w->hits = (lane_words){0};
    advance(w, left - odd, streams);
    lane_words hits = w->hits;
    if (p.longer && !in_pairs) advance(w, 1, p.longer);

    uint64_t sum = 0;
    for (uint32_t lane = 0; lane < streams; lane++) {
        const bool longer = lane < p.longer;
        if (longer) hits.lane[lane] = w->hits.lane[lane];
        if (in_pairs && (odd || longer)) hits.lane[lane] += lane_count(w, lane, odd + longer);
        sum += cpu_task_add(task, first + lane, hits.lane[lane]);
    }
    return sum;
}

/* For too few streams to fill the lanes: the next SEGMENTS x `length` points of each, one segment a lane.
 * Moves `s`, the first stream's state, on past those points. */
static uint64_t count_along(worker *w, uint32_t first, uint32_t streams, uint32_t length, rng_state *s) {
    const cpu_task *task = w->task;
    const uint32_t together = w->lanes / SEGMENTS;
    rng_state starts[SEGMENTS];
    for (uint32_t segment = 0; segment < SEGMENTS; segment++) {
        starts[segment] = *s;
        *s = jump_ahead(task->tables, task->job, *s, length);
    }
    uint64_t sum = 0;
    for (uint32_t done = 0; done < streams; done += together) {
        for (uint32_t n = 0; n < together; n++)
            for (uint32_t segment = 0; segment < SEGMENTS; segment++) {
                lane_put(w, segment_lane(segment, n), starts[segment]);
                starts[segment] = jump_next_stream(task->tables, task->job->rng, starts[segment]);
            }
        w->hits = (lane_words){0};
        advance(w, length, w->lanes);
        for (uint32_t n = 0; n < together && done + n < streams; n++)
            for (uint32_t segment = 0; segment < SEGMENTS; segment++)
                sum += cpu_task_add(task, first + done + n, w->hits.lane[segment_lane(segment, n)]);
    }
    return sum;
}

uint64_t FOR_ISA(cpu_tuned)(const cpu_task *task) {
    worker w = {
        .task = task, .kernel = kernel_for(task->job->rng), .lanes = FOR_ISA(cpu_lanes)(task->job->rng)};
    rng_state s = task->origin;
    uint64_t hits = 0;
    uint32_t first = 0, drawn = 0;
    for (; task->piece.streams - first >= w.lanes; first += w.lanes)
        hits += count_across(&w, first, w.lanes, 0, &s);

    const uint32_t rest = task->piece.streams - first;
    if (!rest) return hits;
    for (uint32_t length = PIECE_MAX_POINTS; length >= SHORTEST_SEGMENT; length /= 2) {
        if ((task->piece.points - drawn) / SEGMENTS < length) continue;
        hits += count_along(&w, first, rest, length, &s); /* a power of two is a single jump */
        drawn += SEGMENTS * length;
    }
    return hits + count_across(&w, first, rest, drawn, &s);
}
