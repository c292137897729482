/* MPI ranks as one back end. Rank 0 runs the command, and the others serve it. */
#ifndef BENCH_DEVICES_RANKS_H
#define BENCH_DEVICES_RANKS_H

#include "bench/devices/link.h"
#include "bench/text/text.h"
#include "core/backend.h"

typedef struct ranks ranks;

/* Work that each rank does by itself, apart from any job. Requests and replies have no pointers. */
typedef struct {
    size_t request_bytes, reply_bytes;
    /* `state` is NULL at first, and is the service's own. */
    void (*answer)(void **state, const rank_seat *seat, const void *request, void *reply);
    void (*finish)(void *state);
} rank_service;

/* Without MPI, `*all` is NULL. */
bool ranks_start(ranks **all, const rank_service *service, error *err);
/* Whether this is rank 0, which runs the command. */
bool ranks_is_first(const ranks *all);
/* For the other ranks: carries out rank 0's orders until it has finished. */
void ranks_serve(ranks *all);
void ranks_finish(ranks *all);

uint32_t ranks_count(const ranks *all);
/* Has every rank answer at once. `replies` has room for one from each. */
void ranks_ask(ranks *all, const void *request, void *replies, double expected_s);

/* Refuses more than one name. */
bool ranks_check_names(const text_list *names, error *err);
/* Each rank opens its own device of the kind named. Returns NULL on failure. */
backend *ranks_open(ranks *all, const char *name, error *err);
/* How many ranks opened the same card as another did. */
uint32_t ranks_sharing_cards(const ranks *all);

#endif
