/* What runs before and after a sampler's own kernel, which is compiled at run time: seeding and summing. */
#include "kernels/curand_api.cuh"
#include "kernels/seeding.cuh"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

namespace cg = cooperative_groups;

enum { CURAND_SEED_BLOCK = 128 }; /* whatever the sampler's launch: it fills any card */

/* With a 32-bit stream, as in a user's kernel, curand_init compiles to faster code. */
template <rng_id Rng, bool Far> __global__ void curand_seed_tiles(const kernel_args args) {
    if (!thread_draws(args)) return;
    const uint64_t stream = args.piece.first_stream + thread_index();
    CurandState<Rng> s;
    curand_init(args.seed, Far ? stream : (uint32_t)stream, 0, &s);
    if constexpr (Rng == RNG_XORWOW)
        state_store(args, thread_index(), {{s.v[0], s.v[1], s.v[2], s.v[3], s.v[4], s.d}});
    else
        state_store(args, thread_index(), {{s.s1[0], s.s1[1], s.s1[2], s.s2[0], s.s2[1], s.s2[2]}});
}

template <rng_id Rng> static kernel_entry seeding_for(kernel_id kernel, void (*tuned)(kernel_args)) {
    if (kernel == KERNEL_TUNED)
        return {nullptr, (void *)tuned, (void *)tuned, SEED_BLOCK, SEED_SPAN, sizeof(rng_state)};
    return {nullptr,
            (void *)curand_seed_tiles<Rng, false>,
            (void *)curand_seed_tiles<Rng, true>,
            CURAND_SEED_BLOCK,
            CURAND_SEED_BLOCK,
            sizeof(rng_state)};
}

kernel_entry kernel_sampler_seeding(const config *c) {
    if (c->job.rng == RNG_XORWOW) return seeding_for<RNG_XORWOW>(c->kernel, tuned_seed_xorwow);
    if (c->job.rng == RNG_MRG32K3A) return seeding_for<RNG_MRG32K3A>(c->kernel, tuned_seed_mrg);
    return {};
}

/* A block keeps an exact sum in half limbs, since shared memory adds only 32 bits at once. */
enum { DIGIT_BITS = EXACT_LIMB_BITS / 2, DIGITS = 2 * EXACT_LIMBS, DIGITS_IN_TERM = 5 };

using Warp = cg::thread_block_tile<32>;

/* A warp's terms are nearly always of like size, so it sums each digit that any of them touches. */
static DEVICE void add_terms(const Warp &warp, double value, int *digits) {
    const exact_term term = exact_term_of_bits(__double_as_longlong(value));
    const uint32_t own_first = term.shift / DIGIT_BITS;
    const uint32_t first = cg::reduce(warp, term.magnitude ? own_first : DIGITS, cg::less<uint32_t>());
    const uint32_t end =
        cg::reduce(warp, term.magnitude ? own_first + DIGITS_IN_TERM : 0, cg::greater<uint32_t>());
    for (uint32_t i = first; i < end; i++) {
        const int digit = (uint16_t)exact_term_bits_from(term, i * DIGIT_BITS);
        const int total = cg::reduce(warp, term.sign * digit, cg::plus<int>());
        if (warp.thread_rank() == 0) atomicAdd(&digits[i], total);
    }
}

static DEVICE void add_digits(const int *digits, exact_sum *sum) {
    if (threadIdx.x >= EXACT_LIMBS) return;
    const long long limb = digits[2 * threadIdx.x] + digits[2 * threadIdx.x + 1] * (1ll << DIGIT_BITS);
    if (limb) atomicAdd((unsigned long long *)&sum->limbs[threadIdx.x], limb);
}

static __global__ void __launch_bounds__(SUMMING_BLOCK) sum_records(const summing_args args) {
    __shared__ int sum_digits[DIGITS], square_digits[DIGITS];
    __shared__ unsigned long long block_samples;
    if (threadIdx.x < DIGITS) {
        sum_digits[threadIdx.x] = 0;
        square_digits[threadIdx.x] = 0;
        block_samples = 0;
    }
    __syncthreads();

    const Warp warp = cg::tiled_partition<32>(cg::this_thread_block());
    unsigned long long samples = 0;
    for (uint32_t from = blockIdx.x * SUMMING_BLOCK; from < args.streams; from += gridDim.x * SUMMING_BLOCK) {
        const uint32_t i = from + threadIdx.x;
        double sum = 0, squares = 0;
        if (i < args.streams) {
            stream_record *record = &args.records[i];
            sum = record_sum(record);
            squares = record_squares(record);
            samples += record->drawn;
            record->drawn = 0;
        }
        if (!isfinite(squares)) {
            atomicMax((unsigned long long *)&args.sums->spoiled, ~(args.first_stream + i));
            sum = squares = 0;
        }
        if (!args.ended) continue;
        add_terms(warp, sum, sum_digits);
        add_terms(warp, squares, square_digits);
    }
    samples = cg::reduce(warp, samples, cg::plus<unsigned long long>());
    if (warp.thread_rank() == 0) atomicAdd(&block_samples, samples);
    __syncthreads();
    add_digits(sum_digits, &args.sums->sum);
    add_digits(square_digits, &args.sums->squares);
    if (threadIdx.x == 0) atomicAdd((unsigned long long *)&args.sums->samples, block_samples);
}

static __global__ void deliver_sums(const summing_args args) {
    uint64_t *const from = (uint64_t *)args.sums, *const to = (uint64_t *)args.host_sums;
    for (uint32_t i = threadIdx.x; i < sizeof(sample_sums) / sizeof *from; i += blockDim.x) {
        to[i] = from[i];
        from[i] = 0;
    }
}

const void *kernel_sum_records(void) { return (void *)sum_records; }
const void *kernel_deliver_sums(void) { return (void *)deliver_sums; }
