/* Rank 0 broadcasts an order, every rank carries it out, and rank 0 gathers the replies. The structs travel
 * as bytes, so all ranks must run the same build. */
#include "bench/cluster/ranks.h"

#include "bench/cluster/open.h"
#include "bench/cluster/team.h"
#include "core/clock.h"
#include "core/stop.h"
#include "cpu/host.h"
#include "kernels/gpu.h"

#include <math.h>
#include <mpi.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SPIN_S 0.05   /* before a waiting rank starts to sleep between looks */
#define REPLY_S 120.0 /* for work that is cut to take a fraction of a second */
#define NEXT_ORDER_S 3600.0

typedef struct {
    enum { ORDER_OPEN, ORDER_PREPARE, ORDER_RUN, ORDER_READ, ORDER_SOAK, ORDER_QUIT } verb;
    char device[64];
    config config;
    piece piece;
    uint32_t fill;
    bool each_stream;
    soak_plan soak;
} order;

typedef struct {
    error failure;
    char host[64];
    bool first_on_node, shared;
    union {
        device_info info;
        launch_info launch;
        piece_result result;
        telemetry_reading reading;
    };
} reply;

struct ranks {
    backend base;
    int rank, size, place; /* `place` is the rank among those of the node */
    uint32_t cores;
    backend *own;
    telemetry *telemetry;
    config config;
    uint32_t fill;
    reply *replies;
};

/* Launchers end a job one of whose ranks has died. The time limit is for a rank that hangs. */
static void await(const ranks *all, MPI_Request *request, double limit_s) {
    const double start_s = clock_now_s();
    for (int done = 0; !MPI_Test(request, &done, MPI_STATUS_IGNORE) && !done;) {
        const double waited_s = clock_now_s() - start_s;
        if (waited_s > limit_s) {
            fprintf(stderr, "pibench: rank %d waited %.0f s for another rank; look for a hung node\n",
                    all->rank, limit_s);
            MPI_Abort(MPI_COMM_WORLD, STATUS_FAILED);
        }
        if (waited_s > SPIN_S)
            usleep(100);
        else
            sched_yield();
    }
}

static void gather(const ranks *all, const void *own, void *each, size_t size, double limit_s) {
    MPI_Request request;
    MPI_Igather(own, (int)size, MPI_BYTE, each, (int)size, MPI_BYTE, 0, MPI_COMM_WORLD, &request);
    await(all, &request, limit_s);
}

static void broadcast(const ranks *all, order *o) {
    MPI_Request request;
    MPI_Ibcast(o, sizeof *o, MPI_BYTE, 0, MPI_COMM_WORLD, &request);
    await(all, &request, NEXT_ORDER_S);
}

static void open_own(ranks *all, const char *name, reply *own) {
    char card[32];
    error ignored = {0};
    const uint32_t gpus = !strcasecmp(name, "gpu") || !strcasecmp(name, "gpus") ? gpu_count(&ignored) : 0;
    snprintf(card, sizeof card, "gpu:%u", gpus ? (uint32_t)all->place % gpus : 0);
    all->own = open_device(gpus ? card : name, all->cores, &own->failure);
    if (!all->own) return;
    own->info = all->own->info;
    all->telemetry = telemetry_open(&own->info);
}

static uint32_t working_ranks(const ranks *all) {
    return all->config.ranks ? all->config.ranks : (uint32_t)all->size;
}

static void run_own(const ranks *all, const order *o, uint32_t *stream_hits, reply *own) {
    const uint32_t parts = working_ranks(all),
                   grain = all->own->info.gpu ? (uint32_t)all->config.job.block : 1;
    const piece part = (uint32_t)all->rank < parts
                           ? piece_part(&o->piece, (uint32_t)all->rank, parts, o->fill, grain)
                           : (piece){0};
    team_run_part(all->own, &(piece_request){o->piece, .stream_hits = stream_hits}, &part, &own->result,
                  &own->failure);
}

/* Returns the seconds until this rank had done its part, which on rank 0 is until it had every reply. */
static double carry_out(ranks *all, const order *o, uint32_t *stream_hits) {
    const double start_s = clock_now_s();
    uint32_t *counts = o->each_stream ? allocate(o->piece.streams, sizeof *counts) : NULL;
    reply own = {.first_on_node = !all->place};
    gethostname(own.host, sizeof own.host - 1);
    if (o->verb == ORDER_OPEN) open_own(all, o->device, &own);
    if (o->verb == ORDER_PREPARE) {
        all->config = o->config;
        all->own->prepare(all->own, &o->config, &own.launch, &own.failure);
    }
    if (o->verb == ORDER_READ)
        own.reading = telemetry_read(all->telemetry), own.shared = telemetry_is_shared(all->telemetry);
    if (o->verb == ORDER_RUN) run_own(all, o, counts, &own);
    gather(all, &own, all->replies, sizeof own, REPLY_S);
    const double seconds = clock_now_s() - start_s;
    if (counts) {
        MPI_Request request;
        MPI_Ireduce(counts, stream_hits, (int)o->piece.streams, MPI_UINT32_T, MPI_SUM, 0, MPI_COMM_WORLD,
                    &request);
        await(all, &request, REPLY_S);
    }
    free(counts);
    return seconds;
}

static void soak_own(const ranks *all, const soak_plan *plan, soak_result *results) {
    soak_result own;
    soak(all->own, plan, &own);
    gather(all, &own, results, sizeof own, plan->duration_s + REPLY_S);
}

static void serve(ranks *all) {
    for (order o; broadcast(all, &o), o.verb != ORDER_QUIT;)
        if (o.verb == ORDER_SOAK)
            soak_own(all, &o.soak, NULL);
        else
            carry_out(all, &o, NULL);
}

static bool command(ranks *all, order *o, uint32_t *stream_hits, double *seconds, error *err) {
    const double start_s = clock_now_s();
    broadcast(all, o);
    *seconds = clock_now_s() - start_s;
    *seconds += carry_out(all, o, stream_hits);
    for (int i = 0; i < all->size; i++) {
        const reply *r = &all->replies[i];
        if (r->failure.status)
            return fail(err, r->failure.status, "rank %d on %s: %s", i, r->host, r->failure.message);
    }
    return true;
}

static bool ranks_prepare(backend *self, const config *c, launch_info *launch, error *err) {
    ranks *all = (ranks *)self;
    double unused;
    order o = {ORDER_PREPARE, .config = *c};
    /* Rank 0's best stands for each rank's own. */
    if (c->threads == self->info.threads) o.config.threads = 0;
    if (c->isa == self->info.isa) o.config.isa = ISA_BEST;
    if (c->path == self->info.path) o.config.path = PATH_BEST;
    if (!command(all, &o, NULL, &unused, err)) return false;
    all->fill = all->replies[0].launch.fill;
    *launch =
        (launch_info){.fill = (uint32_t)min_u64((uint64_t)all->fill * working_ranks(all), PIECE_MAX_STREAMS)};
    return true;
}

static bool ranks_run(backend *self, const piece_request *request, piece_result *result, error *err) {
    ranks *all = (ranks *)self;
    order o = {ORDER_RUN, .piece = request->piece, .fill = all->fill, .each_stream = request->stream_hits};
    *result = (piece_result){0};
    if (!command(all, &o, request->stream_hits, &result->wall_s, err)) return false;
    result->count_s = result->wall_s;
    for (int i = 0; i < all->size; i++) result->hits += all->replies[i].result.hits;
    result->threads = all->replies[0].result.threads;
    return true;
}

static void ranks_close(backend *self) { (void)self; } /* each rank closes its device when it finishes */

static int count_sharers(const ranks *all) {
    int sharers = 0;
    for (int i = 0; i < all->size; i++) {
        const reply *r = &all->replies[i];
        bool shares = false;
        for (int k = 0; k < all->size && r->info.gpu && !shares; k++)
            shares = k != i && !strcmp(r->info.uuid, all->replies[k].info.uuid);
        sharers += shares;
    }
    return sharers;
}

backend *ranks_open(ranks *all, const char *name, console *notices, error *err) {
    double unused;
    order o = {.verb = ORDER_OPEN};
    snprintf(o.device, sizeof o.device, "%s", name);
    if (!command(all, &o, NULL, &unused, err)) return NULL;
    const int sharers = count_sharers(all);
    if (sharers)
        console_notice(notices, "%d of the %d ranks share a card with another; start one rank for each GPU",
                       sharers, all->size);
    all->base = (backend){all->own->info, NULL, ranks_prepare, ranks_run, ranks_close};
    device_info *info = &all->base.info;
    snprintf(info->id, sizeof info->id, "%s", info->gpu ? "gpu" : "cpu");
    info->ranks = (uint32_t)all->size;
    info->members = 1;
    info->events = false;
    info->bus_id[0] = info->uuid[0] = 0;
    return &all->base;
}

uint32_t ranks_nodes(const ranks *all, uint32_t count) {
    uint32_t nodes = 0;
    for (uint32_t i = 0; i < count; i++) nodes += all->replies[i].first_on_node;
    return nodes;
}

void ranks_read_sensors(ranks *all, telemetry_reading *reading, bool *shared) {
    command(all, &(order){.verb = ORDER_READ}, NULL, &(double){0}, &(error){0});
    for (uint32_t i = 0; i < working_ranks(all); i++) {
        telemetry_merge(reading, &all->replies[i].reading);
        *shared |= all->replies[i].shared;
    }
}

void ranks_soak(ranks *all, const soak_plan *plan, soak_result *results) {
    broadcast(all, &(order){ORDER_SOAK, .soak = *plan});
    soak_own(all, plan, results);
}

/* Ranks whose affinity masks overlap divide the cores, and all on a node divide its quota. */
static void find_place(ranks *all) {
    MPI_Comm node;
    int neighbours, sharers = 0;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, all->rank, MPI_INFO_NULL, &node);
    MPI_Comm_rank(node, &all->place);
    MPI_Comm_size(node, &neighbours);
    cpu_set_t own = {0}, *masks = allocate((size_t)neighbours, sizeof own);
    sched_getaffinity(0, sizeof own, &own);
    MPI_Allgather(&own, sizeof own, MPI_BYTE, masks, sizeof own, MPI_BYTE, node);
    for (int i = 0; i < neighbours; i++) {
        CPU_AND(&masks[i], &masks[i], &own);
        sharers += i == all->place || CPU_COUNT(&masks[i]);
    }
    all->cores = host_cores_shared((uint32_t)sharers, (uint32_t)neighbours);
    free(masks);
    MPI_Comm_free(&node);
}

bool ranks_start(ranks **started, error *err) {
    (void)err;
    ranks *all = *started = allocate(1, sizeof *all);
    int provided;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &all->rank);
    MPI_Comm_size(MPI_COMM_WORLD, &all->size);
    find_place(all);
    if (!all->rank) {
        all->replies = allocate((size_t)all->size, sizeof *all->replies);
        return true;
    }
    stop_catch_signals(); /* rank 0 decides when to stop */
    serve(all);
    return false;
}

void ranks_finish(ranks *all) {
    if (!all->rank) broadcast(all, &(order){.verb = ORDER_QUIT});
    telemetry_close(all->telemetry);
    if (all->own) all->own->close(all->own);
    free(all->replies);
    free(all);
    MPI_Finalize();
}
