#include "bench/check/fleet.h"

#include "core/clock.h"
#include "cpu/host.h"

#include <stdlib.h>

typedef struct {
    enum { OPEN_BY_PLACE, OPEN_AT_ADDRESS, SOAK } verb;
    device_address address;
    soak_plan plan;
} rank_request;

/* A rank takes a card by its place on its node. A scheduler may show it only one. */
static worker *open_for_rank(const rank_seat *seat, const rank_request *request, soak_result *result) {
    const double deadline_s = clock_now_s() + WORKER_OPENING_LIMIT_S;
    device_address address = request->address;
    gpu_survey gpus = {0};
    if (address.gpu) gpus = worker_look_for_gpus(deadline_s);
    if (request->verb == OPEN_BY_PLACE && gpus.count) address.index = seat->place % gpus.count;
    worker *w = worker_open(address, &gpus, seat->cores);
    worker_await_opening(w, deadline_s, result);
    return w;
}

static void answer_on_rank(void **state, const rank_seat *seat, const void *data, void *reply) {
    const rank_request *request = data;
    if (request->verb != SOAK) {
        *state = open_for_rank(seat, request, reply);
        return;
    }
    worker_soak(*state, &request->plan);
    worker_await_soak(*state, reply);
}

static void finish_on_rank(void *state) { worker_close(state); }

const rank_service fleet_service = {sizeof(rank_request), sizeof(soak_result), answer_on_rank,
                                    finish_on_rank};

static bool open_on_ranks(fleet *f, const text_list *names, error *err) {
    if (!ranks_check_names(names, err)) return false;
    const char *name = names->count ? names->items[0] : "gpu";
    address_list addresses = {0};
    if (!name_parse(name, 1, &addresses, err)) return false;
    if (addresses.count > 1)
        return fail(err, STATUS_USAGE, "under MPI, check takes no team; start a rank for each device");
    const bool by_place = !strcasecmp(name, "gpu") || !strcasecmp(name, "gpus");
    const rank_request request = {by_place ? OPEN_BY_PLACE : OPEN_AT_ADDRESS, addresses.at[0]};
    f->count = ranks_count(f->ranks);
    f->results = allocate(f->count, sizeof *f->results);
    ranks_ask(f->ranks, &request, f->results, WORKER_OPENING_LIMIT_S);
    return true;
}

static bool mention_gpu(const text_list *names) {
    for (size_t i = 0; i < names->count; i++)
        if (name_mentions_gpu(names->items[i])) return true;
    return false;
}

static bool open_here(fleet *f, const text_list *names, error *err) {
    const double deadline_s = clock_now_s() + WORKER_OPENING_LIMIT_S;
    gpu_survey gpus = {0};
    if (!names->count || mention_gpu(names)) gpus = worker_look_for_gpus(deadline_s);
    address_list addresses = {0};
    if (!names->count && !name_parse("gpus", gpus.count, &addresses, err)) return false;
    for (size_t i = 0; i < names->count; i++)
        if (!name_parse(names->items[i], gpus.count, &addresses, err)) return false;

    const uint32_t cpus = (uint32_t)max_u64(addresses_count_cpus(&addresses), 1);
    const uint32_t cores = (uint32_t)max_u64(host_cores() / cpus, 1);
    f->count = addresses.count;
    f->results = allocate(f->count, sizeof *f->results);
    f->workers = allocate(f->count, sizeof(worker *));
    for (size_t i = 0; i < f->count; i++) f->workers[i] = worker_open(addresses.at[i], &gpus, cores);
    for (size_t i = 0; i < f->count; i++) worker_await_opening(f->workers[i], deadline_s, &f->results[i]);
    return true;
}

bool fleet_open(fleet *f, const text_list *names, ranks *all, error *err) {
    f->ranks = all;
    return all ? open_on_ranks(f, names, err) : open_here(f, names, err);
}

void fleet_soak(fleet *f, const soak_plan *for_cpu, const soak_plan *for_gpu) {
    if (f->ranks) {
        const rank_request request = {SOAK, .plan = f->results[0].info.gpu ? *for_gpu : *for_cpu};
        ranks_ask(f->ranks, &request, f->results, request.plan.duration_s);
        return;
    }
    for (size_t i = 0; i < f->count; i++)
        worker_soak(f->workers[i], f->results[i].info.gpu ? for_gpu : for_cpu);
    for (size_t i = 0; i < f->count; i++) worker_await_soak(f->workers[i], &f->results[i]);
}

void fleet_close(fleet *f) {
    for (size_t i = 0; f->workers && i < f->count; i++) worker_close(f->workers[i]);
    free((void *)f->workers);
    free(f->results);
}
