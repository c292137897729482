/* How the members of a team, or ranks, divide a piece among them and run their parts. */
#ifndef BENCH_DEVICES_SHARE_H
#define BENCH_DEVICES_SHARE_H

#include "core/backend.h"

/* It has no pointers, so it can travel between ranks. */
typedef struct {
    uint32_t sharers;
    uint32_t fill, busy_streams; /* as in launch_info */
    uint32_t block;              /* 1 on the CPU */
    uint32_t multiprocessors;    /* of each sharer, if they are like cards; otherwise 0 */
    bool sampler;
} share_rule;

/* A piece is divided into this many near-equal units, of which a part is a range. */
enum { SHARE_UNITS = 1 << 16 };

/* Whether each sharer should take one range of whole streams, and so seed no stream that another does. */
bool share_keeps_streams_whole(const share_rule *rule, const piece *whole);
/* The part from unit `from` up to unit `to`. It may be empty. */
piece share_part(const share_rule *rule, const piece *whole, uint32_t from, uint32_t to);

/* Runs a part of a request on one back end, seeding included. Its counts for each stream are added to the
 * request's, to which other threads may be adding too. */
bool share_run(const share_rule *rule, backend *b, const piece_request *whole, const piece *part,
               piece_result *result, error *err);

#endif
