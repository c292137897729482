#include "kernels/pi_run.h"

#include "core/clock.h"
#include "kernels/device.h"

enum {
    /* A part should be a few dozen times as long as what it costs to start. A launch costs as much as some
     * ten thousand points on each multiprocessor, and seeding a stream as much as a few dozen points. */
    PART_POINTS_PER_MULTIPROCESSOR = 1 << 20,
    PART_POINTS_PER_STREAM = 1 << 10,
    BUSY_STREAMS_PER_MULTIPROCESSOR = 512, /* four warps on each scheduler count at nearly the full rate */
};

static kernel_entry choose_kernel(const config *how, uint32_t multiprocessors) {
    if (how->kernel == KERNEL_NAIVE) return kernel_naive(how, multiprocessors);
    if (how->kernel == KERNEL_CURAND) return kernel_curand(how, multiprocessors);
    return kernel_tuned(how, multiprocessors);
}

static bool reserve_results(gpu_pi *pi, const card *c, error *err) {
    const size_t total_bytes = sizeof *pi->host_total;
    if (!pi->host_total && !cuda_ok(cudaMallocHost((void **)&pi->host_total, total_bytes), err)) return false;
    if (!card_reserve(&pi->total, total_bytes, err)) return false;
    if (!cuda_ok(cudaMemsetAsync(pi->total.at, 0, total_bytes, c->stream), err)) return false;
    return card_reserve(&pi->stream_hits, piece_widest(&pi->config.job) * sizeof(uint32_t), err);
}

bool gpu_pi_prepare(gpu_pi *pi, card *c, const device_info *info, const config *how, launch_info *launch,
                    error *err) {
    pi->config = *how;
    if (how->path == PATH_BEST) pi->config.path = info->path;
    pi->kernel = choose_kernel(&pi->config, info->multiprocessors);
    pi->held = (piece){0};
    if (!device_describe_launch(info, (device_kernel){pi->kernel.count}, &how->job, launch, err))
        return false;
    launch->grain = 2;
    launch->part_points = max_u64((uint64_t)info->multiprocessors * PART_POINTS_PER_MULTIPROCESSOR,
                                  (uint64_t)piece_widest(&how->job) * PART_POINTS_PER_STREAM);
    /* curand_init costs as much as a few thousand points. */
    const bool costly_seeding = how->kernel != KERNEL_TUNED && how->job.rng != RNG_PHILOX;
    if (costly_seeding) launch->busy_streams = info->multiprocessors * BUSY_STREAMS_PER_MULTIPROCESSOR;
    if (!reserve_results(pi, c, err)) return false;
    return card_prepare_seeding(c, how, &pi->kernel, err);
}

static bool holds_start_of(const gpu_pi *pi, const piece *p) {
    return pi->held.streams == p->streams && pi->held.first_stream == p->first_stream &&
           pi->held.first_point == p->first_point;
}

static kernel_args arguments_for(const gpu_pi *pi, const card *c, const piece_request *request) {
    kernel_args args = card_arguments(c, &pi->config, &request->piece);
    args.stream_hits = request->stream_hits ? pi->stream_hits.at : NULL;
    args.total = pi->total.at;
    args.host_total = pi->host_total;
    args.resume = !request->fresh && holds_start_of(pi, &request->piece);
    args.keep = request->more;
    return args;
}

bool gpu_pi_run(gpu_pi *pi, card *c, const piece_request *request, piece_result *result, error *err) {
    const piece *p = &request->piece;
    const uint64_t block = pi->config.job.block;
    const double start_s = clock_now_s();
    kernel_args args = arguments_for(pi, c, request);
    card_work work = {.count = {pi->kernel.count, divide_up(p->streams, block), block, &args},
                      .deliver = {kernel_deliver(), 1, 1, &args},
                      .with_events = !request->wall_only};
    if (!args.resume) work.seed = card_seeding_launch(&pi->kernel, &args);
    *pi->host_total = UINT64_MAX; /* so that the last count can never stand in for this one */
    pi->held = (piece){0};
    if (!card_run(c, &work, err)) return false;
    result->hits = *pi->host_total;
    result->wall_s = clock_now_s() - start_s;

    if (pi->kernel.seed || request->more) pi->held = *p;
    if (request->more) pi->held.first_point += p->points;
    if (!card_read_events(c, &work, result, err)) return false;
    if (!request->stream_hits) return true;
    return card_copy(c, request->stream_hits, args.stream_hits, p->streams * sizeof(uint32_t),
                     cudaMemcpyDeviceToHost, err);
}

void gpu_pi_free(gpu_pi *pi) {
    cudaFree(pi->stream_hits.at);
    cudaFree(pi->total.at);
    if (pi->host_total) cudaFreeHost(pi->host_total);
}
