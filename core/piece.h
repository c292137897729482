/* The unit of work. Bounded memory, short launches, threads, teams and ranks all cut a job into pieces. */
#ifndef CORE_PIECE_H
#define CORE_PIECE_H

#include "core/job.h"

#define PIECE_MAX_STREAMS (UINT32_C(1) << 23)
#define PIECE_MAX_SAMPLER_STREAMS (UINT32_C(1) << 22) /* whose records take 256 MiB */
#define PIECE_MAX_POINTS (UINT32_C(1) << 26)          /* so that a warp's hits fit 32 bits */

/* A range of streams, and a range of points within each. Neither range crosses a multiple of 2^32, and
 * pi's first_point is even, so a Philox block is never shared and its counter never carries. */
typedef struct piece {
    uint64_t first_stream, first_point;
    uint32_t streams;
    uint32_t points; /* of each stream */
    uint32_t longer; /* this many streams, at the front, draw one point more */
} piece;

INLINE uint32_t piece_stream_points(const piece *p, uint32_t index) {
    return p->points + (index < p->longer);
}
INLINE uint64_t piece_total_points(const piece *p) { return (uint64_t)p->streams * p->points + p->longer; }

INLINE uint32_t piece_most_streams(const job *j) {
    return j->sampler ? PIECE_MAX_SAMPLER_STREAMS : PIECE_MAX_STREAMS;
}

/* The most streams in any piece of the job. */
INLINE uint32_t piece_widest(const job *j) {
    return (uint32_t)min_u64(min_u64(job_streams(j), j->points), piece_most_streams(j));
}

/* `count` streams of a piece, from its stream number `from`. */
piece piece_streams(const piece *p, uint32_t from, uint32_t count);

/* Part `index` of `parts` near-equal parts, which may be empty. Streams are shared out in multiples of
 * `grain` if each part then has `fill` of them, or if they are too short to cut; otherwise points are. */
piece piece_part(const piece *p, uint32_t index, uint32_t parts, uint32_t fill, uint32_t grain);

/* The same cut as for `parts` parts, but from unit `from` up to unit `to` of `units` near-equal ones. */
piece piece_span(const piece *p, uint32_t from, uint32_t to, uint32_t units, uint32_t parts, uint32_t fill,
                 uint32_t grain);

/* Walks through a job in pieces whose size the caller picks as it goes. Start it zeroed. */
typedef struct {
    uint64_t stream, point;
    uint32_t streams; /* of the band of streams being drawn */
} piece_cursor;

typedef struct {
    uint64_t points;      /* wanted in the piece, all streams together */
    uint32_t fill;        /* streams to keep together, if the job has them */
    uint32_t end_points;  /* if not 0, the first and last streams start and end with no more than this */
    uint32_t most_points; /* if not 0, no stream draws more than this in one piece */
    uint32_t grain;       /* streams are cut at multiples of this power of two; 0 is 2 */
} piece_size;

/* Returns false when the job is done. */
bool piece_next(const job *j, piece_cursor *cursor, piece_size size, piece *next);

#endif
