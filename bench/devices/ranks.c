#include "bench/devices/ranks.h"

#include "bench/devices/rank.h"
#include "core/clock.h"
#include "core/stop.h"

#include <stdlib.h>
#include <string.h>

/* Between two orders, rank 0 may replay a whole job on its CPU or draw a report. */
#define NEXT_ORDER_S 3600.0

struct ranks {
    backend base;
    rank own;
    reply *opened;   /* each rank's reply to ORDER_OPEN */
    share_rule rule; /* of the configuration last prepared */
};

static void give_order(ranks *all, order *o) {
    link_broadcast(o, sizeof *o, NEXT_ORDER_S);
    rank_carry_out(&all->own, o);
}

void ranks_serve(ranks *all) {
    stop_catch_signals(); /* rank 0 decides when to stop */
    order o = {0};
    do {
        link_broadcast(&o, sizeof o, NEXT_ORDER_S);
        rank_carry_out(&all->own, &o);
    } while (o.verb != ORDER_QUIT);
}

/* Fails with the first rank's failure, if the last order had one. */
static bool check_replies(ranks *all, error *err) {
    const uint32_t count = ranks_count(all);
    uint32_t failed = 0;
    while (failed < count && !all->own.replies[failed].status) failed++;
    if (failed == count) return true;
    error *failures = allocate(count, sizeof *failures);
    give_order(all, &(order){ORDER_EXPLAIN_FAILURE, .failures = failures});
    error_prefix(&failures[failed], "rank %u on %s", failed, all->opened[failed].opened.host);
    error_take(err, &failures[failed]);
    free(failures);
    return false;
}

/* Rank 0's best threads, instruction set and path stand for each rank's own. */
static config leaving_best_to_each(const device_info *info, const config *c) {
    config each = *c;
    if (c->threads == info->threads) each.threads = 0;
    if (c->isa == info->isa) each.isa = ISA_BEST;
    if (c->path == info->path) each.path = PATH_BEST;
    return each;
}

static bool ranks_prepare(backend *self, const config *c, launch_info *launch, error *err) {
    ranks *all = (ranks *)self;
    const device_info *info = &self->info;
    if (c->job.sampler && !rank_knows_sampler(&all->own, c->job.sampler))
        give_order(all, &(order){ORDER_LEARN_SAMPLER, .sampler = c->job.sampler});
    give_order(all, &(order){ORDER_PREPARE, .config = leaving_best_to_each(info, c)});
    if (!check_replies(all, err)) return false;

    const launch_info *first = &all->own.replies[0].launch;
    all->rule = (share_rule){.sharers = c->ranks ? c->ranks : info->ranks,
                             .fill = first->fill,
                             .busy_streams = first->busy_streams,
                             .block = info->gpu ? (uint32_t)c->job.block : 1,
                             .sampler = c->job.sampler};
    const uint64_t fill = (uint64_t)first->fill * all->rule.sharers;
    *launch = (launch_info){.fill = (uint32_t)min_u64(fill, piece_most_streams(&c->job))};
    for (uint32_t i = 0; i < all->rule.sharers; i++) {
        launch->nodes += all->opened[i].opened.first_on_node;
        launch->grain = (uint32_t)max_u64(launch->grain, all->own.replies[i].launch.grain);
    }
    return true;
}

static bool ranks_run(backend *self, const piece_request *request, piece_result *result, error *err) {
    ranks *all = (ranks *)self;
    const double start_s = clock_now_s();
    give_order(all, &(order){ORDER_RUN, .run = {*request, all->rule}});
    const double seconds = all->own.replied_s - start_s;
    if (!check_replies(all, err)) return false;
    *result = (piece_result){.count_s = seconds, .wall_s = seconds};
    for (uint32_t i = 0; i < ranks_count(all); i++) {
        const piece_result *own = &all->own.replies[i].result;
        piece_result_add_counts(result, own);
        if (!result->threads) result->threads = own->threads;
    }
    return true;
}

static void ranks_read_sensors(backend *self, bool look_for_processes, sensor_reading *worst) {
    ranks *all = (ranks *)self;
    if (!self->info.gpu) return;
    give_order(all, &(order){ORDER_READ_SENSORS, .look_for_processes = look_for_processes});
    for (uint32_t i = 0; i < all->rule.sharers; i++) sensors_merge(worst, &all->own.replies[i].reading);
}

/* Each rank closes its device when it finishes. */
static void ranks_close(backend *self) { (void)self; }

static device_info describe_ranks(const ranks *all) {
    device_info info = all->opened[0].opened.info;
    snprintf(info.id, sizeof info.id, "%s", info.gpu ? "gpu" : "cpu");
    info.ranks = ranks_count(all);
    info.members = 1;
    info.events = false;
    info.bus_id[0] = 0;
    info.uuid[0] = 0;
    for (uint32_t i = 0; i < info.ranks; i++)
        info.unlike |= strcmp(all->opened[i].opened.info.name, info.name) != 0;
    return info;
}

bool ranks_check_names(const text_list *names, error *err) {
    if (names->count <= 1) return true;
    return fail(err, STATUS_USAGE, "--device takes one name under MPI, gpu or cpu; run once for each");
}

backend *ranks_open(ranks *all, const char *name, error *err) {
    order o = {.verb = ORDER_OPEN};
    snprintf(o.device, sizeof o.device, "%s", name);
    give_order(all, &o);
    memcpy(all->opened, all->own.replies, ranks_count(all) * sizeof *all->opened);
    if (!check_replies(all, err)) return NULL;
    all->base = (backend){.info = describe_ranks(all),
                          .prepare = ranks_prepare,
                          .run = ranks_run,
                          .close = ranks_close,
                          .read_sensors = ranks_read_sensors};
    return &all->base;
}

static bool shares_its_card(const ranks *all, uint32_t index) {
    const device_info *own = &all->opened[index].opened.info;
    for (uint32_t other = 0; other < ranks_count(all) && own->gpu; other++)
        if (other != index && !strcmp(own->uuid, all->opened[other].opened.info.uuid)) return true;
    return false;
}

uint32_t ranks_sharing_cards(const ranks *all) {
    uint32_t sharing = 0;
    for (uint32_t i = 0; i < ranks_count(all); i++) sharing += shares_its_card(all, i);
    return sharing;
}

uint32_t ranks_count(const ranks *all) { return all->own.seat.ranks; }

void ranks_ask(ranks *all, const void *request, void *replies, double expected_s) {
    give_order(all, &(order){ORDER_ASK_SERVICE, .service = {request, replies, expected_s}});
}

bool ranks_start(ranks **started, const rank_service *service, error *err) {
    *started = NULL;
    rank_seat seat;
    if (!link_start(&seat, err)) return false;
    if (!seat.ranks) return true;
    ranks *all = allocate(1, sizeof *all);
    *started = all;
    all->own.seat = seat;
    all->own.service = service;
    if (seat.rank == 0) {
        all->own.replies = allocate(seat.ranks, sizeof(reply));
        all->opened = allocate(seat.ranks, sizeof(reply));
    }
    return true;
}

bool ranks_is_first(const ranks *all) { return all->own.seat.rank == 0; }

void ranks_finish(ranks *all) {
    if (ranks_is_first(all)) give_order(all, &(order){.verb = ORDER_QUIT});
    rank_close(&all->own);
    free(all->opened);
    free(all);
    link_finish();
}
