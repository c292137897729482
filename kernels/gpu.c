/* Runs pieces on one card: buffers, seeding, launches and their timing. */
#include "kernels/gpu.h"

#include "core/clock.h"
#include "core/jump.h"
#include "kernels/device.h"
#include "kernels/faults.h"
#include "kernels/launch.h"

#include <stdlib.h>
#include <string.h>

enum { EVENT_START, EVENT_SEEDED, EVENT_COUNTED, EVENT_COUNT };

typedef struct {
    void *at;
    size_t bytes;
} buffer;

typedef struct {
    backend base;
    int index;
    cudaStream_t stream;
    cudaEvent_t events[EVENT_COUNT];
    buffer states, stream_hits, total, jumps[RNG_COUNT];
    unsigned long long *host_total; /* pinned */
    jump_tables *tables;
    config config;
    kernel_entry kernel;
    piece held; /* the streams whose states are in `states`, and the point they stand at */
} gpu;

static bool reserve(buffer *b, size_t bytes, error *err) {
    if (bytes <= b->bytes) return true;
    cudaFree(b->at);
    bytes = max_u64(
        bytes, min_u64(4 * b->bytes, 64 << 20)); /* a search through ever larger grids allocates seldom */
    *b = (buffer){0};
    if (!cuda_ok(cudaMalloc(&b->at, bytes), err)) return false;
    b->bytes = bytes;
    return true;
}

static void tabulate_multiples(rng_id rng, rng_jump none, rng_jump step, rng_jump *multiples, size_t count) {
    multiples[0] = none;
    for (size_t i = 1; i < count; i++) multiples[i] = jump_compose(rng, &multiples[i - 1], &step);
}

static bool upload_jumps(gpu *g, rng_id rng, error *err) {
    if (g->jumps[rng].at) return true;
    seed_jumps *jumps = allocate(1, sizeof *jumps);
    const rng_jump none = jump_over_streams(g->tables, rng, 0);
    tabulate_multiples(rng, none, jump_over_streams(g->tables, rng, 1), jumps->streams, SEED_SPAN);
    tabulate_multiples(rng, none, jump_over_streams(g->tables, rng, SEED_SPAN), jumps->spans, SEED_SPANS);
    const bool ok =
        reserve(&g->jumps[rng], sizeof *jumps, err) &&
        cuda_ok(cudaMemcpyAsync(g->jumps[rng].at, jumps, sizeof *jumps, cudaMemcpyHostToDevice, g->stream),
                err) &&
        cuda_ok(cudaStreamSynchronize(g->stream), err);
    free(jumps);
    return ok;
}

static bool load_code(const void *kernel, error *err) {
    struct cudaFuncAttributes unused;
    return !kernel || cuda_ok(cudaFuncGetAttributes(&unused, kernel), err);
}

static bool gpu_prepare(backend *self, const config *c, launch_info *info, error *err) {
    gpu *g = (gpu *)self;
    if (c->kernel == KERNEL_SCALAR)
        return fail(err, STATUS_UNFIT, "--kernel scalar is for the CPU; use tuned");
    g->config = *c;
    if (c->path == PATH_BEST) g->config.path = self->info.path;
    g->kernel = (c->kernel == KERNEL_NAIVE    ? kernel_naive
                 : c->kernel == KERNEL_CURAND ? kernel_curand
                                              : kernel_tuned)(&g->config, self->info.multiprocessors);
    g->held = (piece){0};
    if (!cuda_ok(cudaSetDevice(g->index), err) ||
        !device_describe_launch(&self->info, g->kernel.count, &c->job, info, err))
        return false;

    const size_t streams = min_u64(min_u64(job_streams(&c->job), c->job.points), PIECE_MAX_STREAMS);
    /* curand_init costs as much as a few thousand points, and other seeding as a few dozen. */
    const bool slow_seeding = c->kernel != KERNEL_TUNED && c->job.rng != RNG_PHILOX;
    info->part_points =
        max_u64((uint64_t)self->info.multiprocessors << 20, streams << (slow_seeding ? 16 : 10));
    const bool jumps = c->kernel == KERNEL_TUNED && g->kernel.seed;
    return cuda_ok(cudaMemsetAsync(g->total.at, 0, g->total.bytes, g->stream), err) &&
           load_code(g->kernel.seed, err) && (!jumps || upload_jumps(g, c->job.rng, err)) &&
           reserve(&g->states, divide_up(streams, 32) * 32 * g->kernel.state_bytes, err) &&
           reserve(&g->stream_hits, streams * sizeof(uint32_t), err);
}

static kernel_args arguments_for(const gpu *g, const piece_request *request) {
    const job *j = &g->config.job;
    const piece *p = &request->piece;
    kernel_args l = kernel_args_for(j->seed, *p);
    if (g->config.kernel == KERNEL_TUNED) l.origin = jump_to(g->tables, j, p->first_stream, p->first_point);
    l.jumps = g->jumps[j->rng].at;
    l.states = g->states.at;
    l.stream_hits = request->stream_hits ? g->stream_hits.at : NULL;
    l.total = g->total.at;
    l.host_total = g->host_total;
    l.resume = !request->fresh && g->held.streams == p->streams && g->held.first_stream == p->first_stream &&
               g->held.first_point == p->first_point;
    l.keep = request->more;
    return l;
}

static bool start(const gpu *g, const void *kernel, uint64_t grid, uint64_t block, kernel_args *l,
                  error *err) {
    const dim3 blocks = {(unsigned)grid, 1, 1}, threads = {(unsigned)block, 1, 1};
    return cuda_ok(cudaLaunchKernel(kernel, blocks, threads, (void *[]){l}, 0, g->stream), err);
}

static bool mark(const gpu *g, bool wanted, int event, error *err) {
    return !wanted || cuda_ok(cudaEventRecord(g->events[event], g->stream), err);
}

static bool elapsed(const gpu *g, int event, double *seconds, error *err) {
    float ms = 0;
    const bool ok = cuda_ok(cudaEventElapsedTime(&ms, g->events[event - 1], g->events[event]), err);
    *seconds = 1e-3 * ms;
    return ok;
}

static bool enqueue(const gpu *g, kernel_args *l, bool seeds, bool events, error *err) {
    const kernel_entry *k = &g->kernel;
    const bool far = l->piece.first_point || l->piece.first_stream > UINT32_MAX;
    const uint64_t streams = l->piece.streams, block = g->config.job.block;
    if (events && !start(g, kernel_gate(), 1, 1, l, err)) return false;
    if (seeds &&
        !(mark(g, events, EVENT_START, err) &&
          start(g, far ? k->seed_far : k->seed, divide_up(streams, k->seed_streams), k->seed_block, l, err)))
        return false;
    return mark(g, events, EVENT_SEEDED, err) &&
           start(g, k->count, divide_up(streams, block), block, l, err) &&
           mark(g, events, EVENT_COUNTED, err) && start(g, kernel_deliver(), 1, 1, l, err);
}

static bool fetch(const gpu *g, void *host, const void *device, size_t bytes, error *err) {
    return cuda_ok(cudaMemcpyAsync(host, device, bytes, cudaMemcpyDeviceToHost, g->stream), err) &&
           cuda_ok(cudaStreamSynchronize(g->stream), err);
}

static bool gpu_run(backend *self, const piece_request *request, piece_result *result, error *err) {
    gpu *g = (gpu *)self;
    const piece *p = &request->piece;
    if (!cuda_ok(cudaSetDevice(g->index), err)) return false;

    const double begin = clock_now_s();
    kernel_args l = arguments_for(g, request);
    *g->host_total = UINT64_MAX; /* so that the last count can never stand in for this one */
    const bool seeds = g->kernel.seed && !l.resume, events = !request->wall_only;
    g->held = (piece){0};
    if (!enqueue(g, &l, seeds, events, err) || !cuda_ok(cudaStreamSynchronize(g->stream), err)) return false;
    *result = (piece_result){.hits = *g->host_total, .wall_s = clock_now_s() - begin};

    if (g->kernel.seed || request->more) g->held = *p;
    if (request->more) g->held.first_point += p->points;
    if (events && !elapsed(g, EVENT_COUNTED, &result->count_s, err)) return false;
    if (events && seeds && !elapsed(g, EVENT_SEEDED, &result->setup_s, err)) return false;
    return !l.stream_hits ||
           fetch(g, request->stream_hits, l.stream_hits, p->streams * sizeof(uint32_t), err);
}

static void gpu_close(backend *self) {
    gpu *g = (gpu *)self;
    if (g->stream) {
        cudaSetDevice(g->index);
        for (int i = 0; i < EVENT_COUNT; i++)
            if (g->events[i]) cudaEventDestroy(g->events[i]);
        for (int i = 0; i < RNG_COUNT; i++) cudaFree(g->jumps[i].at);
        cudaFree(g->states.at);
        cudaFree(g->stream_hits.at);
        cudaFree(g->total.at);
        cudaFreeHost(g->host_total);
        cudaStreamDestroy(g->stream);
    }
    free(g->tables);
    free(g);
}

static bool acquire(gpu *g, error *err) {
    if (!cuda_ok(cudaSetDevice(g->index), err) ||
        !cuda_ok(cudaStreamCreateWithFlags(&g->stream, cudaStreamNonBlocking), err))
        return false;
    for (int i = 0; i < EVENT_COUNT; i++)
        if (!cuda_ok(cudaEventCreate(&g->events[i]), err)) return false;
    return cuda_ok(cudaMallocHost((void **)&g->host_total, sizeof *g->host_total), err) &&
           reserve(&g->total, sizeof *g->host_total, err) && device_describe_code(&g->base.info, err);
}

backend *gpu_open(uint32_t index, error *err) {
    gpu *g = allocate(1, sizeof *g);
    *g = (gpu){.base = {.prepare = gpu_prepare, .run = gpu_run, .close = gpu_close},
               .index = (int)index,
               .tables = jump_tables_make()};
    if (gpu_describe(index, &g->base.info, err) && acquire(g, err)) return &g->base;
    gpu_close(&g->base);
    return NULL;
}
