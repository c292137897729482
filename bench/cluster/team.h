/* A team is a back end made of back ends, with one host thread for each. */
#ifndef BENCH_CLUSTER_TEAM_H
#define BENCH_CLUSTER_TEAM_H

#include "core/backend.h"

enum { MAX_MEMBERS = 64 };

/* Takes the members over. */
backend *team_open(backend *const *members, uint32_t count);

/* Runs `part` of a request on one back end. Its counts for each stream are added to the request's, to
 * which other threads may be adding too. */
bool team_run_part(backend *b, const piece_request *whole, const piece *part, piece_result *result,
                   error *err);

#endif
