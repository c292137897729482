#include "bench/devices/share.h"

#include <stdlib.h>

/* A coarser grain is taken only where each sharer still gets this many of it, so shares stay near fair. */
enum { FEWEST_GRAINS_EACH = 4 };

bool share_keeps_streams_whole(const share_rule *rule, const piece *whole) {
    if (rule->sampler) return true;
    return rule->busy_streams && whole->streams / rule->sharers >= rule->busy_streams;
}

/* A card that gets one block more than a multiple of its multiprocessors waits for that block alone. A coarse
 * grain also keeps the cut the same from piece to piece, so that each card can go on from its states. */
static uint64_t stream_grain(const share_rule *rule, const piece *whole) {
    const uint64_t largest = whole->streams / rule->sharers / FEWEST_GRAINS_EACH;
    const uint64_t block_on_each = (uint64_t)rule->block * rule->multiprocessors;
    if (block_on_each && block_on_each <= largest) return block_on_each;
    return rule->block <= largest ? rule->block : 1;
}

static uint32_t stream_at_unit(const share_rule *rule, const piece *whole, uint32_t unit) {
    if (unit == SHARE_UNITS) return whole->streams;
    const uint64_t grain = stream_grain(rule, whole);
    const uint64_t exact = (uint64_t)whole->streams * unit / SHARE_UNITS;
    return (uint32_t)min_u64((exact + grain / 2) / grain * grain, whole->streams);
}

piece share_part(const share_rule *rule, const piece *whole, uint32_t from, uint32_t to) {
    if (!share_keeps_streams_whole(rule, whole))
        return piece_span(whole, from, to, SHARE_UNITS, rule->sharers, rule->fill, rule->block);
    const uint32_t first = stream_at_unit(rule, whole, from);
    return piece_streams(whole, first, stream_at_unit(rule, whole, to) - first);
}

static void add_stream_hits(const piece_request *whole, const piece *part, const uint32_t *hits) {
    uint32_t *totals = whole->stream_hits + (part->first_stream - whole->piece.first_stream);
    for (uint32_t i = 0; i < part->streams; i++) __atomic_fetch_add(&totals[i], hits[i], __ATOMIC_RELAXED);
}

bool share_run(const share_rule *rule, backend *b, const piece_request *whole, const piece *part,
               piece_result *result, error *err) {
    *result = (piece_result){0};
    /* A sampler's streams must be told that they have ended, even if they draw nothing more. */
    const bool empty = rule->sampler ? !part->streams : !piece_total_points(part);
    if (empty) return true;
    const bool whole_streams = share_keeps_streams_whole(rule, &whole->piece);
    piece_request request = *whole;
    request.piece = *part;
    request.fresh = !whole_streams || !part->first_point;
    request.more = whole_streams && whole->more;
    request.wall_only = true;
    if (whole->stream_hits) request.stream_hits = allocate(part->streams, sizeof(uint32_t));
    const bool ok = b->run(b, &request, result, err);
    if (whole->stream_hits) add_stream_hits(whole, part, request.stream_hits);
    free(request.stream_hits);
    return ok;
}
