#include "kernels/sampler_run.h"

#include "core/clock.h"
#include "kernels/sampler_load.h"

#include <stdlib.h>
#include <string.h>

enum {
    SUMMING_BLOCKS_PER_MULTIPROCESSOR = 2, /* as many as it holds at once */
    DELIVERING_BLOCK = 256,                /* a thread for each word of the sums */
    /* A launch of slow samples may be long with no one sample being so. Pieces grow only while they are
     * quick, so the last one's time is a guide. */
    PATIENCE_OVER_LAST_PIECE = 2,
};
#define PATIENCE_S 0.5 /* for the rest of a launch that is meant to take 0.2 s */

struct loaded_kernel {
    sampler_gpu_code code;
    const void *kernel;
};

bool gpu_sampler_compile(const device_info *info, const config *how, sampler_gpu_code *code, error *err) {
    const int architecture = (int)strtol(info->capability + strlen("sm_"), NULL, 10);
    return how->job.sampler->compiler->for_gpu(how, architecture, code, err);
}

static const void *load_once(gpu_sampler *s, const sampler_gpu_code *code, error *err) {
    for (size_t i = 0; i < s->loaded_count; i++) {
        const sampler_gpu_code *known = &s->loaded[i].code;
        if (known->image == code->image && !strcmp(known->kernel_name, code->kernel_name))
            return s->loaded[i].kernel;
    }
    const void *kernel = sampler_load(&s->config, code, err);
    if (!kernel) return NULL;
    s->loaded = grow(s->loaded, s->loaded_count, sizeof *s->loaded);
    s->loaded[s->loaded_count] = (struct loaded_kernel){*code, kernel};
    s->loaded_count++;
    return kernel;
}

static bool reserve_results(gpu_sampler *s, const card *c, error *err) {
    const size_t sums_bytes = sizeof *s->host_sums;
    const size_t record_bytes = piece_widest(&s->config.job) * sizeof(stream_record);
    if (!s->host_sums && !cuda_ok(cudaMallocHost((void **)&s->host_sums, sums_bytes), err)) return false;
    if (!card_reserve(&s->sums, sums_bytes, err)) return false;
    if (!card_reserve(&s->records, record_bytes, err)) return false;
    if (!cuda_ok(cudaMemsetAsync(s->sums.at, 0, sums_bytes, c->stream), err)) return false;
    return cuda_ok(cudaMemsetAsync(s->records.at, 0, record_bytes, c->stream), err);
}

bool gpu_sampler_prepare(gpu_sampler *s, card *c, const device_info *info, const config *how,
                         launch_info *launch, error *err) {
    s->config = *how;
    if (how->path == PATH_BEST) s->config.path = info->path;
    s->multiprocessors = info->multiprocessors;
    s->seeding = kernel_sampler_seeding(how);
    s->seeded = (piece){0};
    s->last_wall_s = 0;
    sampler_gpu_code code;
    if (!gpu_sampler_compile(info, &s->config, &code, err)) return false;
    s->kernel = (device_kernel){load_once(s, &code, err), code.thread_shared_bytes};
    if (!s->kernel.code) return false;
    if (!device_describe_launch(info, s->kernel, &how->job, launch, err)) return false;
    launch->grain = code.grain;
    launch->busy_streams = 1;
    launch->spill_bytes = code.spill_bytes;
    memcpy(launch->compiled_with, code.choices, sizeof launch->compiled_with);
    if (!reserve_results(s, c, err)) return false;
    return card_prepare_seeding(c, how, &s->seeding, err);
}

static bool needs_seeding(const gpu_sampler *s, const piece_request *request) {
    const piece *p = &request->piece;
    if (p->first_point) return false;
    return request->fresh || s->seeded.first_stream != p->first_stream || s->seeded.streams != p->streams;
}

static sampler_args arguments_for(const gpu_sampler *s, const card *c, const piece *p) {
    const sampler_profile *profile = config_profile(&s->config);
    const uint64_t seed = s->config.job.seed;
    sampler_args args = {p->first_stream, p->first_point, p->streams,    p->points,   p->longer, seed,
                         profile->centre, profile->scale, s->records.at, c->states.at};
    memcpy(args.keys, kernel_args_for(seed, *p).keys, sizeof args.keys);
    return args;
}

static bool upload_start(const gpu_sampler *s, const card *c, const piece_request *request, error *err) {
    const stream_window start = stream_window_within(&request->start, &request->piece);
    if (!start.streams) return true;
    return card_copy(c, s->records.at, start.records, start.streams * sizeof(stream_record),
                     cudaMemcpyHostToDevice, err);
}

static bool fill_windows(const gpu_sampler *s, const card *c, const piece_request *request, error *err) {
    for (int i = 0; i < MAX_WINDOWS; i++) {
        const stream_window part = stream_window_within(&request->windows[i], &request->piece);
        if (!part.streams) continue;
        const stream_record *from =
            (stream_record *)s->records.at + (part.first_stream - request->piece.first_stream);
        if (!card_copy(c, part.records, from, part.streams * sizeof *from, cudaMemcpyDeviceToHost, err))
            return false;
    }
    return true;
}

static uint64_t summing_grid(const gpu_sampler *s, uint32_t streams) {
    const uint64_t filling = (uint64_t)s->multiprocessors * SUMMING_BLOCKS_PER_MULTIPROCESSOR;
    return clamp_u64(filling, divide_up(streams, SUMMING_MOST_RECORDS), divide_up(streams, SUMMING_BLOCK));
}

bool gpu_sampler_run(gpu_sampler *s, card *c, const piece_request *request, piece_result *result,
                     error *err) {
    const piece *p = &request->piece;
    const uint64_t block = s->config.job.block;
    const double start_s = clock_now_s();
    if (!upload_start(s, c, request, err)) return false;
    sampler_args args = arguments_for(s, c, p);
    summing_args summing = {s->records.at,  p->first_stream, p->streams,
                            !request->more, s->sums.at,      s->host_sums};
    card_work work = {.count = {s->kernel.code, divide_up(p->streams, block), block, &args,
                                block * s->kernel.thread_shared_bytes},
                      .sum = {kernel_sum_records(), summing_grid(s, p->streams), SUMMING_BLOCK, &summing},
                      .deliver = {kernel_deliver_sums(), 1, DELIVERING_BLOCK, &summing},
                      .with_events = !request->wall_only,
                      .limit_s = s->config.job.sampler->facts.timeout_s +
                                 fmax(PATIENCE_S, PATIENCE_OVER_LAST_PIECE * s->last_wall_s)};
    kernel_args seeding_args;
    if (needs_seeding(s, request)) {
        seeding_args = card_arguments(c, &s->config, p);
        work.seed = card_seeding_launch(&s->seeding, &seeding_args);
        s->seeded = *p;
    }
    s->host_sums->samples = 0; /* so that the last sums can never stand in for these */
    if (!card_run(c, &work, err)) return false;
    result->sums = *s->host_sums;
    result->wall_s = clock_now_s() - start_s;
    s->last_wall_s = result->wall_s;
    if (!card_read_events(c, &work, result, err)) return false;
    return fill_windows(s, c, request, err);
}

void gpu_sampler_free(gpu_sampler *s) {
    cudaFree(s->records.at);
    cudaFree(s->sums.at);
    if (s->host_sums) cudaFreeHost(s->host_sums);
    free(s->loaded);
}
