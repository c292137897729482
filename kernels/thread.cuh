/* What every counting kernel does around its loop. A block may have any size. */
#pragma once

#include "core/stream.h"
#include "kernels/launch.h"

#define DEVICE __device__ __forceinline__

DEVICE uint32_t thread_index() { return blockIdx.x * blockDim.x + threadIdx.x; }

/* A piece may end inside its last block. The threads past its end only take part in barriers. */
DEVICE bool thread_draws(const kernel_args &args) { return thread_index() < args.piece.streams; }
DEVICE uint32_t thread_points(const kernel_args &args) {
    return piece_stream_points(&args.piece, thread_index());
}

/* Every thread of the block calls this once, last. */
DEVICE void thread_report(const kernel_args &args, uint32_t hits) {
    __shared__ uint32_t warp_hits[32];
    if (args.stream_hits && thread_draws(args)) args.stream_hits[thread_index()] = hits;

    const uint32_t lane = threadIdx.x % 32, lanes = min(blockDim.x - (threadIdx.x - lane), 32u);
    const uint32_t present = ~0u >> (32 - lanes);
#if __CUDA_ARCH__ >= 800
    hits = __reduce_add_sync(present, hits);
#else
    for (uint32_t distance = 16; distance; distance /= 2) {
        const uint32_t other = __shfl_down_sync(present, hits, distance);
        if (lane + distance < lanes) hits += other;
    }
#endif
    if (lane == 0) warp_hits[threadIdx.x / 32] = hits;
    __syncthreads();
    if (threadIdx.x) return;
    unsigned long long sum = 0;
    for (uint32_t warp = 0; warp * 32 < blockDim.x; warp++) sum += warp_hits[warp];
    atomicAdd(args.total, sum);
}

/* Returns Kernels<rng, precision>::entry, called for the pair that `c` names. */
template <template <rng_id, precision_id> class Kernels>
kernel_entry entry_for(const config *c, uint32_t multiprocessors) {
#define ENTRY(id, name) {Kernels<id, PRECISION_FLOAT>::entry, Kernels<id, PRECISION_DOUBLE>::entry},
    kernel_entry (*const entries[RNG_COUNT][PRECISION_COUNT])(const config *, uint32_t) = {GENERATORS(ENTRY)};
#undef ENTRY
    return entries[c->job.rng][c->job.precision](c, multiprocessors);
}
