/* The tutorial kernel: curand_init inside it, and a store and a barrier at every point. */
#include "kernels/curand_api.cuh"

template <rng_id Rng, precision_id Precision> __global__ void naive_count(const kernel_args args) {
    __shared__ uint32_t hits[MAX_GPU_BLOCK];
    CurandState<Rng> state, *const states = (CurandState<Rng> *)args.states;
    if (args.resume && thread_draws(args))
        state = states[thread_index()];
    else
        curand_start<Rng, Precision>(args, &state);

    hits[threadIdx.x] = 0;
    const uint32_t own = thread_draws(args) ? thread_points(args) : 0,
                   longest = piece_stream_points(&args.piece, 0);
    for (uint32_t point = 0; point < longest; point++) {
        if (point < own) hits[threadIdx.x] += curand_point<Rng, Precision>(&state);
        __syncthreads();
    }
    if (args.keep && thread_draws(args)) states[thread_index()] = state;
    thread_report(args, hits[threadIdx.x]);
}

template <rng_id Rng, precision_id Precision> struct Naive {
    static kernel_entry entry(const config *, uint32_t) {
        return {(void *)naive_count<Rng, Precision>, nullptr, nullptr, 0, 0, sizeof(CurandState<Rng>)};
    }
};

kernel_entry kernel_naive(const config *c, uint32_t multiprocessors) {
    return entry_for<Naive>(c, multiprocessors);
}
