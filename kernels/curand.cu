/* cuRAND's device API as an expert calls it: seeding in a kernel of its own where it is costly, the state
 * in registers, an unrolled loop, and Philox four words at a time. */
#include "kernels/curand_api.cuh"

/* With no offset and a 32-bit stream, as in a user's kernel, curand_init compiles to faster code. */
template <rng_id Rng, precision_id Precision, bool Far> __global__ void curand_seed(const kernel_args args) {
    if (!thread_draws(args)) return;
    CurandState<Rng> state;
    if constexpr (Far)
        curand_start<Rng, Precision>(args, &state);
    else
        curand_init(args.seed, (uint32_t)args.piece.first_stream + thread_index(), 0, &state);
    ((CurandState<Rng> *)args.states)[thread_index()] = state;
}

template <rng_id Rng, precision_id Precision> __global__ void curand_count(const kernel_args args) {
    constexpr int unroll = Rng == RNG_XORWOW ? 40 : 24; /* whole turns of the state's registers */
    uint32_t hits = 0;
    if (thread_draws(args)) {
        CurandState<Rng> *const stored = (CurandState<Rng> *)args.states + thread_index(), state = *stored;
        const uint32_t points = thread_points(args);
#pragma unroll unroll
        for (uint32_t point = 0; point < points; point++) hits += curand_point<Rng, Precision>(&state);
        if (args.keep) *stored = state;
    }
    thread_report(args, hits);
}

/* Draws one block: a double point, or up to two float points. */
template <precision_id Precision>
DEVICE uint32_t philox_points(curandStatePhilox4_32_10_t *state, bool both) {
    if constexpr (Precision == PRECISION_DOUBLE) return curand_point<RNG_PHILOX, Precision>(state);
    const float4 two = curand_uniform4(state);
    return hit_float(two.x, two.y) + (both ? hit_float(two.z, two.w) : 0);
}

template <precision_id Precision> __global__ void curand_count_philox(const kernel_args args) {
    constexpr uint32_t in_block = Precision == PRECISION_DOUBLE ? 1 : 2;
    curandStatePhilox4_32_10_t state;
    curand_start<RNG_PHILOX, Precision>(args, &state);
    /* The same for all threads, so that the counter lives in a uniform register. */
    const uint32_t blocks = args.piece.points ? (args.piece.points - 1) / in_block : 0;
    uint32_t hits = 0;
#pragma unroll 8
    for (uint32_t block = 0; block < blocks; block++) {
        /* True before a piece's last block. A user's kernel starts from 0, where the compiler sees as
         * much for itself, drops the counter's carries and hoists part of the first rounds. */
        __builtin_assume(state.ctr.x + 1 != 0);
        hits += philox_points<Precision>(&state, true);
    }
#pragma unroll 1
    for (int left = thread_points(args) - blocks * in_block; left > 0; left -= in_block)
        hits += philox_points<Precision>(&state, left > 1);
    thread_report(args, thread_draws(args) ? hits : 0);
}

template <rng_id Rng, precision_id Precision> struct Curand {
    static kernel_entry entry(const config *, uint32_t) {
        constexpr uint32_t seed_block = 128; /* whatever the counting launch: it fills any card */
        if constexpr (Rng == RNG_PHILOX)
            return {(void *)curand_count_philox<Precision>, nullptr, nullptr, 0, 0, 0};
        else
            return {(void *)curand_count<Rng, Precision>,
                    (void *)curand_seed<Rng, PRECISION_FLOAT, false>,
                    (void *)curand_seed<Rng, Precision, true>,
                    seed_block,
                    seed_block,
                    sizeof(CurandState<Rng>)};
    }
};

kernel_entry kernel_curand(const config *c, uint32_t multiprocessors) {
    return entry_for<Curand>(c, multiprocessors);
}
