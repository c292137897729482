#include "kernels/card.h"

#include "core/clock.h"
#include "core/stop.h"

#include <stdlib.h>

/* Small buffers grow by more than is asked, so that a search through ever larger grids seldom allocates. */
enum { BUFFER_GROWTH = 4, LARGEST_SPARE_BYTES = 64 << 20 };
enum { TILE_STREAMS = 32 };
#define STOP_GRACE_S 0.5 /* after Ctrl-C; a healthy launch takes about 0.2 s */

bool card_select(const card *c, error *err) {
    if (c->stuck) return fail(err, STATUS_FAILED, "the card is still running a launch that did not end");
    return cuda_ok(cudaSetDevice(c->index), err);
}

bool card_open(card *c, error *err) {
    c->tables = jump_tables_make();
    if (!card_select(c, err)) return false;
    if (!cuda_ok(cudaStreamCreateWithFlags(&c->stream, cudaStreamNonBlocking), err)) return false;
    for (int i = 0; i < EVENT_COUNT; i++)
        if (!cuda_ok(cudaEventCreate(&c->events[i]), err)) return false;
    return true;
}

void card_close(card *c) {
    free(c->tables);
    if (!c->stream || c->stuck) return;
    for (int i = 0; i < EVENT_COUNT; i++)
        if (c->events[i]) cudaEventDestroy(c->events[i]);
    for (int i = 0; i < RNG_COUNT; i++) cudaFree(c->jumps[i].at);
    cudaFree(c->states.at);
    cudaStreamDestroy(c->stream);
}

bool card_reserve(card_buffer *buffer, size_t bytes, error *err) {
    if (bytes <= buffer->bytes) return true;
    cudaFree(buffer->at);
    bytes = max_u64(bytes, min_u64(BUFFER_GROWTH * buffer->bytes, LARGEST_SPARE_BYTES));
    *buffer = (card_buffer){0};
    if (!cuda_ok(cudaMalloc(&buffer->at, bytes), err)) return false;
    buffer->bytes = bytes;
    return true;
}

bool card_copy(const card *c, void *to, const void *from, size_t bytes, enum cudaMemcpyKind way, error *err) {
    if (!cuda_ok(cudaMemcpyAsync(to, from, bytes, way, c->stream), err)) return false;
    return cuda_ok(cudaStreamSynchronize(c->stream), err);
}

static void tabulate_multiples(const card *c, rng_id rng, uint64_t streams, rng_jump *multiples,
                               size_t count) {
    const rng_jump step = jump_over_streams(c->tables, rng, streams);
    multiples[0] = jump_over_streams(c->tables, rng, 0);
    for (size_t i = 1; i < count; i++) multiples[i] = jump_compose(rng, &multiples[i - 1], &step);
}

static bool upload_jumps(card *c, rng_id rng, error *err) {
    if (c->jumps[rng].at) return true;
    if (!card_reserve(&c->jumps[rng], sizeof(seed_jumps), err)) return false;
    seed_jumps *jumps = allocate(1, sizeof *jumps);
    tabulate_multiples(c, rng, 1, jumps->streams, SEED_SPAN);
    tabulate_multiples(c, rng, SEED_SPAN, jumps->spans, SEED_SPANS);
    const bool ok = card_copy(c, c->jumps[rng].at, jumps, sizeof *jumps, cudaMemcpyHostToDevice, err);
    free(jumps);
    return ok;
}

bool card_prepare_seeding(card *c, const config *how, const kernel_entry *kernel, error *err) {
    if (kernel->seed) {
        /* Asking about a kernel loads it, which would otherwise be timed with its first launch. */
        struct cudaFuncAttributes unused;
        if (!cuda_ok(cudaFuncGetAttributes(&unused, kernel->seed), err)) return false;
        if (how->kernel == KERNEL_TUNED && !upload_jumps(c, how->job.rng, err)) return false;
    }
    const size_t tiles = divide_up(piece_widest(&how->job), TILE_STREAMS);
    return card_reserve(&c->states, tiles * TILE_STREAMS * kernel->state_bytes, err);
}

kernel_args card_arguments(const card *c, const config *how, const piece *p) {
    kernel_args args = kernel_args_for(how->job.seed, *p);
    if (how->kernel == KERNEL_TUNED)
        args.origin = jump_to(c->tables, &how->job, p->first_stream, p->first_point);
    args.jumps = c->jumps[how->job.rng].at;
    args.states = c->states.at;
    return args;
}

card_launch card_seeding_launch(const kernel_entry *kernel, kernel_args *args) {
    if (!kernel->seed) return (card_launch){0};
    const bool far = args->piece.first_point || args->piece.first_stream > UINT32_MAX;
    return (card_launch){far ? kernel->seed_far : kernel->seed,
                         divide_up(args->piece.streams, kernel->seed_streams), kernel->seed_block, args};
}

static bool start(const card *c, card_launch launch, error *err) {
    if (!launch.kernel) return true;
    const dim3 grid = {(unsigned)launch.grid, 1, 1}, block = {(unsigned)launch.block, 1, 1};
    void *arguments[] = {launch.args};
    return cuda_ok(cudaLaunchKernel(launch.kernel, grid, block, arguments, launch.shared_bytes, c->stream),
                   err);
}

static bool mark(const card *c, const card_work *work, int event, error *err) {
    return !work->with_events || cuda_ok(cudaEventRecord(c->events[event], c->stream), err);
}

static bool enqueue(const card *c, const card_work *work, error *err) {
    if (work->with_events && !start(c, (card_launch){kernel_gate(), 1, 1}, err)) return false;
    if (work->seed.kernel && !mark(c, work, EVENT_START, err)) return false;
    if (!start(c, work->seed, err)) return false;
    if (!mark(c, work, EVENT_SEEDED, err)) return false;
    if (!start(c, work->count, err)) return false;
    if (!start(c, work->sum, err)) return false;
    if (!mark(c, work, EVENT_COUNTED, err)) return false;
    return start(c, work->deliver, err);
}

/* Waits for a user's code, which may crash or never end. */
static bool wait_for_sampler(card *c, double limit_s, error *err) {
    double deadline_s = clock_now_s() + limit_s;
    cudaError_t code = cudaStreamQuery(c->stream);
    while (code == cudaErrorNotReady) {
        const double now_s = clock_now_s();
        if (stop_is_asked()) deadline_s = fmin(deadline_s, now_s + STOP_GRACE_S);
        /* The card is asked once more after the deadline, in case this process was suspended meanwhile. */
        code = cudaStreamQuery(c->stream);
        if (now_s > deadline_s) break;
    }
    if (code != cudaErrorNotReady) return cuda_sampler_ok(code, err);
    c->stuck = true;
    stop_note_stuck_card();
    if (!stop_check(err)) return false;
    return fail(err, STATUS_FAILED,
                "a sample was still running on the GPU after %.3g s; look for an endless loop, or raise "
                "--sample-timeout",
                limit_s);
}

bool card_run(card *c, const card_work *work, error *err) {
    if (!enqueue(c, work, err)) return false;
    if (work->limit_s) return wait_for_sampler(c, work->limit_s, err);
    return cuda_ok(cudaStreamSynchronize(c->stream), err);
}

static bool seconds_until(const card *c, int event, double *seconds, error *err) {
    float ms = 0;
    if (!cuda_ok(cudaEventElapsedTime(&ms, c->events[event - 1], c->events[event]), err)) return false;
    *seconds = 1e-3 * ms;
    return true;
}

bool card_read_events(const card *c, const card_work *work, piece_result *result, error *err) {
    if (!work->with_events) return true;
    if (work->seed.kernel && !seconds_until(c, EVENT_SEEDED, &result->setup_s, err)) return false;
    return seconds_until(c, EVENT_COUNTED, &result->count_s, err);
}
