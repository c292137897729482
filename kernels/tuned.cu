/* cuRAND's streams, as fast as the card allows: a walker draws, the screen decides, and the exact rule
 * recounts the rare chunk that came too near the circle. */
#include "kernels/seeding.cuh"
#include "kernels/walkers.cuh"

#include <type_traits>

template <rng_id Rng, precision_id Precision, uint32_t Points, class Walker>
DEVICE uint32_t count_chunk(Walker &walker, const uint4 *shared) {
    rng_state before = walker.state();
    typename Walker::Tally screen(screen_band(Rng, Precision));
#pragma unroll
    for (uint32_t group = 0; group < Points / 4; group++) {
        uint32_t words[8];
        walker.group(shared + group * Walker::entries, words);
        screen.test(words);
    }
    if (screen.sure()) return Points - screen.misses;
    uint32_t hits = 0;
    /* A small job waits for its slowest recount, which Philox's independent blocks can shorten. */
#pragma unroll Rng == RNG_PHILOX ? 4 : 1
    for (uint32_t point = 0; point < Points; point += 2) hits += stream_count(Rng, Precision, &before, 2);
    return hits;
}

template <rng_id Rng, precision_id Precision, class Walker>
DEVICE uint32_t count_groups(Walker &walker, const uint4 *shared, uint32_t groups) {
    constexpr uint32_t in_chunk = Walker::chunk / 4;
    uint32_t hits = 0;
#pragma unroll 1
    for (; groups >= in_chunk; groups -= in_chunk, shared += in_chunk * Walker::entries)
        hits += count_chunk<Rng, Precision, Walker::chunk>(walker, shared);
#pragma unroll 1
    for (; groups; groups--, shared += Walker::entries)
        hits += count_chunk<Rng, Precision, 4>(walker, shared);
    return hits;
}

/* Every thread of the block takes the same number of groups, at the same position. */
template <rng_id Rng, precision_id Precision, class Walker>
DEVICE uint32_t count_with_table(Walker &walker, uint32_t groups) {
    __shared__ uint4 table[Walker::table];
    uint32_t hits = 0;
    for (uint32_t now; groups; groups -= now) {
        now = min(groups, Walker::table / Walker::entries);
        for (uint32_t i = threadIdx.x; i < now * Walker::entries; i += blockDim.x) table[i] = walker.entry(i);
        __syncthreads();
        hits += count_groups<Rng, Precision>(walker, table, now);
        if (groups > now) __syncthreads();
    }
    return hits;
}

/* From Volta on, a walker can refer to the arguments without their being copied. */
#if defined __CUDA_ARCH__ && __CUDA_ARCH__ < 700
#define IN_PLACE
#else
#define IN_PLACE __grid_constant__
#endif

/* In place of a walker: XORWOW by the exact rule alone. */
struct Unscreened;

template <rng_id Rng, precision_id Precision, class Walker>
__global__ void __launch_bounds__(MAX_GPU_BLOCK) tuned_count(const IN_PLACE kernel_args args) {
    const uint32_t stream = min(thread_index(), args.piece.streams - 1), groups = args.piece.points / 4;
    rng_state s = args.origin;
    if constexpr (Rng == RNG_PHILOX)
        s.w[2] += stream;
    else
        s = state_load(args, stream);

    uint32_t hits = 0;
    if constexpr (std::is_same_v<Walker, Unscreened>) {
        s.w[5] = args.origin.w[5];
#pragma unroll 10
        for (uint32_t group = 0; group < groups; group++) hits += stream_count(Rng, Precision, &s, 4);
    } else if (groups) {
        Walker walker(args, s);
        if constexpr (Walker::table)
            hits = count_with_table<Rng, Precision>(walker, groups);
        else
            hits = count_groups<Rng, Precision>(walker, nullptr, groups);
        s = walker.state();
    }
    const uint32_t rest = thread_points(args) - 4 * groups;
    __builtin_assume(rest <= 4);
    hits += stream_count(Rng, Precision, &s, rest);
    thread_report(args, thread_draws(args) ? hits : 0);
    /* After the report's barrier, since the threads past the piece's end read the last stream's state. */
    if (Rng != RNG_PHILOX && args.keep && thread_draws(args)) state_store(args, stream, s);
}

template <rng_id Rng, precision_id Precision> struct Tuned {
    template <class Walker> static kernel_entry with(void (*seed)(kernel_args)) {
        const size_t state_bytes = seed ? sizeof(rng_state) : 0;
        return {(void *)tuned_count<Rng, Precision, Walker>,
                (void *)seed,
                (void *)seed,
                SEED_BLOCK,
                SEED_SPAN,
                state_bytes};
    }
    /* A table pays only where threads share it. XORWOW's also needs more than two warps on each of a
     * multiprocessor's four schedulers to hide its barriers, and in float its screen needs more than one. */
    static kernel_entry entry(const config *c, uint32_t multiprocessors) {
        const bool fp64 = c->path == PATH_FP64, alone = c->job.block == 1;
        const uint64_t warps = divide_up(c->job.grid, multiprocessors) * divide_up(c->job.block, 32);
        if constexpr (Rng == RNG_XORWOW && Precision == PRECISION_FLOAT)
            if (warps <= 4) return with<Unscreened>(tuned_seed_xorwow);
        if constexpr (Rng == RNG_XORWOW)
            return warps <= 8 || alone ? with<XorwowWalker<Precision, false>>(tuned_seed_xorwow)
                                       : with<XorwowWalker<Precision, true>>(tuned_seed_xorwow);
        else if constexpr (Rng == RNG_MRG32K3A)
            return fp64 ? with<MrgFp64Walker>(tuned_seed_mrg) : with<MrgIntegerWalker>(tuned_seed_mrg);
        else if constexpr (Precision == PRECISION_DOUBLE)
            return fp64 ? with<PhiloxWalker<Precision, true>>(nullptr)
                        : with<PhiloxWalker<Precision, false>>(nullptr);
        else /* FP64 multiplies do not pay here, and with no table to share, nothing beats cuRAND's loop */
            return alone ? kernel_curand(c, multiprocessors) : with<PhiloxWalker<Precision, false>>(nullptr);
    }
};

kernel_entry kernel_tuned(const config *c, uint32_t multiprocessors) {
    return entry_for<Tuned>(c, multiprocessors);
}
