/* The job in terms of cuRAND's device API, for the kernels that call it. */
#pragma once

#include "kernels/thread.cuh"

#include <curand_kernel.h>
#include <type_traits>

template <rng_id Rng>
using CurandState = std::conditional_t<
    Rng == RNG_XORWOW, curandStateXORWOW_t,
    std::conditional_t<Rng == RNG_PHILOX, curandStatePhilox4_32_10_t, curandStateMRG32k3a_t>>;

template <rng_id Rng, precision_id Precision>
DEVICE void curand_start(const kernel_args &args, CurandState<Rng> *state) {
    /* Written so that the compiler sees that a piece's streams share a high word, and that the offset is a
     * whole number of Philox blocks. */
    const uint64_t stream =
        args.piece.first_stream >> 32 << 32 | ((uint32_t)args.piece.first_stream + thread_index());
    const uint64_t offset = args.piece.first_point / 2 * (2 * stream_words_per_point(Rng, Precision));
    curand_init(args.seed, stream, offset, state);
}

template <rng_id Rng, precision_id Precision> DEVICE uint32_t curand_point(CurandState<Rng> *state) {
    if constexpr (Precision == PRECISION_FLOAT) {
        const float x = curand_uniform(state), y = curand_uniform(state);
        return hit_float(x, y);
    } else if constexpr (Rng == RNG_PHILOX) {
        const double2 point = curand_uniform2_double(state);
        return hit_double(point.x, point.y);
    } else {
        const double x = curand_uniform_double(state), y = curand_uniform_double(state);
        return hit_double(x, y);
    }
}
