#include "core/piece.h"

/* In points: what it costs to start drawing a stream, and the shortest part beside which that is small. */
enum { START_COST = 64, SHORTEST_CUT = 4096 };

piece piece_streams(const piece *p, uint32_t from, uint32_t count) {
    const uint32_t longer = p->longer > from ? (uint32_t)min_u64(p->longer - from, count) : 0;
    return (piece){p->first_stream + from, p->first_point, count, p->points, longer};
}

static uint32_t boundary(uint32_t total, uint32_t index, uint32_t parts, uint32_t grain) {
    return (uint32_t)min_u64(divide_up(total, grain) * index / parts * grain, total);
}

piece piece_span(const piece *p, uint32_t from, uint32_t to, uint32_t units, uint32_t parts, uint32_t fill,
                 uint32_t grain) {
    /* Short streams are still cut where starting them again costs less than sharing out so few would waste.
     */
    const bool long_enough = p->points / parts >= SHORTEST_CUT || p->points / START_COST > p->streams / grain;
    if (p->streams / parts >= fill || !long_enough) {
        const uint32_t first = boundary(p->streams, from, units, grain);
        return piece_streams(p, first, boundary(p->streams, to, units, grain) - first);
    }
    const bool last = to == units;
    const uint32_t even = p->points & ~1u, first = boundary(even, from, units, 2);
    const uint32_t end = last ? p->points : boundary(even, to, units, 2);
    return (piece){p->first_stream, p->first_point + first, p->streams, end - first, last ? p->longer : 0};
}

piece piece_part(const piece *p, uint32_t index, uint32_t parts, uint32_t fill, uint32_t grain) {
    return piece_span(p, index, index + 1, parts, parts, fill, grain);
}

static uint64_t until_carry(uint64_t position) { return (UINT64_C(1) << 32) - (uint32_t)position; }

static uint32_t band_streams(const job *j, uint64_t first, uint64_t left, piece_size size) {
    const uint64_t whole = size.points / max_u64(j->points / job_streams(j), 1);
    uint64_t streams = clamp_u64(whole, size.fill, piece_most_streams(j));
    /* A piece of pi is never shorter than two points, so a wide band must shrink to keep a slow device's
     * short. A sampler's rate is unknown at first, and a band cannot widen once it has started. */
    if (!j->sampler) streams = min_u64(streams, max_u64(size.points / 2, 1));
    if (streams < left && streams > j->block) streams -= streams % j->block;
    return (uint32_t)min_u64(min_u64(streams, left), until_carry(first));
}

bool piece_next(const job *j, piece_cursor *cursor, piece_size size, piece *next) {
    const uint64_t each = j->points / job_streams(j), extra = j->points % job_streams(j);
    const uint64_t drawing = min_u64(job_streams(j), j->points);
    if (cursor->stream == drawing) return false;
    if (!cursor->point) cursor->streams = band_streams(j, cursor->stream, drawing - cursor->stream, size);

    const uint64_t left = each - cursor->point;
    const uint64_t grain = size.grain ? size.grain : 2;
    uint64_t most = min_u64(size.points / max_u64(cursor->streams, 1) + grain, PIECE_MAX_POINTS);
    if (size.most_points) most = min_u64(most, size.most_points);
    const bool outermost = !cursor->stream || cursor->stream + cursor->streams == drawing;
    if (size.end_points && outermost && left > size.end_points)
        most = min_u64(most, cursor->point ? left - size.end_points / 2 : size.end_points);
    most = max_u64(min_u64(most, until_carry(cursor->point)) / grain, 1) * grain;

    const uint32_t longer =
        extra > cursor->stream ? (uint32_t)min_u64(extra - cursor->stream, cursor->streams) : 0;
    const bool last = left + (longer != 0) <= most;
    *next = (piece){cursor->stream, cursor->point, cursor->streams, (uint32_t)(last ? left : most),
                    last ? longer : 0};
    cursor->point = last ? 0 : cursor->point + most;
    if (last) cursor->stream += cursor->streams;
    return true;
}
