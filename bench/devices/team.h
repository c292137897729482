/* A team is a back end made of back ends, with one host thread for each. */
#ifndef BENCH_DEVICES_TEAM_H
#define BENCH_DEVICES_TEAM_H

#include "bench/devices/names.h"
#include "core/backend.h"

/* Takes the members over. It runs the kernels that all of them have. */
backend *team_open(backend *const *members, uint32_t count);

#endif
