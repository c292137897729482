/* Times the seeding header against curand_init, for the patterns of arguments that programs use, and checks
 * that the states are the same. `make speed` runs it. */
#include "tests/header/card.cuh"

#include <algorithm>
#include <cmath>

enum { STREAMS = 1 << 20, BLOCK = 256, REPEATS = 7 };
constexpr uint64_t SEED = 1234, LARGE_OFFSET = 1000000000000;

/* Thread i's arguments are first + i x step. */
struct pattern {
    const char *name;
    init_case first, step;
    unsigned threads = STREAMS;
    unsigned block_rows = 1;
    bool scrambled = false;   /* the arguments are hashes of those numbers */
    bool half_return = false; /* every other thread returns before it seeds */
};

static const pattern patterns[] = {
    {"subsequence i", {SEED, 0, 0}, {0, 1, 0}},
    {"subsequence i, 16 x 16 blocks", {SEED, 0, 0}, {0, 1, 0}, STREAMS, 16},
    {"subsequence i, half have returned", {SEED, 0, 0}, {0, 1, 0}, STREAMS, 1, false, true},
    {"subsequence i, 1,024 threads", {SEED, 0, 0}, {0, 1, 0}, 1024},
    {"subsequence 11 i", {SEED, 0, 0}, {0, 11, 0}},
    {"subsequence 2^40 + i", {SEED, UINT64_C(1) << 40, 0}, {0, 1, 0}},
    {"subsequence i, offset 10^12", {SEED, 0, LARGE_OFFSET}, {0, 1, 0}},
    {"offset 1,000 i", {SEED, 0, 0}, {0, 0, 1000}},
    {"seed i", {0, 0, 0}, {1, 0, 0}},
    {"seed i, subsequence i", {0, 0, 0}, {1, 1, 0}},
    {"seed i, subsequence 1", {0, 1, 0}, {1, 0, 0}},
    {"seed i, offset 64", {0, 0, 64}, {1, 0, 0}},
    {"seed i, offset 2^40", {0, 0, UINT64_C(1) << 40}, {1, 0, 0}},
    {"all three at random", {1, 2, 3}, {3, 3, 3}, STREAMS, 1, true},
    {"subsequence 1 in every thread", {SEED, 1, 0}, {0, 0, 0}},
    {"one thread, subsequence 0", {SEED, 0, 0}, {0, 0, 0}, 1},
    {"one thread, subsequence 1", {SEED, 1, 0}, {0, 0, 0}, 1},
    {"one thread, subsequence 12,345", {SEED, 12345, 0}, {0, 0, 0}, 1},
};

/* pibench_curand_init_states is timed on these, against a kernel that calls curand_init. */
static const pattern array_patterns[] = {
    {"array", {SEED, 0, 0}, {0, 1, 0}},
    {"array from 2^40, offset 10^12", {SEED, UINT64_C(1) << 40, LARGE_OFFSET}, {0, 1, 0}},
    {"array of 65,536", {SEED, 0, 0}, {0, 1, 0}, 65536},
    {"array of 1,024", {SEED, 0, 0}, {0, 1, 0}, 1024},
};

static __device__ uint64_t scramble(uint64_t n) {
    const uint64_t odd = 0x9e3779b97f4a7c15, product = n * odd;
    return (product ^ product >> 32) * odd;
}

/* Returns whether this thread seeds. */
static __device__ bool thread_arguments(const pattern &p, unsigned i, init_case *c) {
    *c = {p.first.seed + i * p.step.seed, p.first.subsequence + i * p.step.subsequence,
          p.first.offset + i * p.step.offset};
    /* The subsequence stays among those that MRG32k3a has. */
    if (p.scrambled)
        *c = {scramble(c->seed), scramble(c->subsequence) >> (64 - PIBENCH_MRG_SUBSEQUENCE_BITS),
              scramble(c->offset)};
    return i < p.threads && !(p.half_return && i % 2);
}

template <bool Ours, class State> static __device__ void init(init_case c, State *state) {
    if constexpr (Ours)
        pibench_curand_init(c.seed, c.subsequence, c.offset, state);
    else
        curand_init(c.seed, c.subsequence, c.offset, state);
}

static __device__ unsigned thread_number() {
    return (blockIdx.x * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

/* A kernel that only sets up states, for later kernels to use. */
template <bool Ours, class State> static __global__ void seed_and_store(pattern p, State *states) {
    init_case c;
    if (thread_arguments(p, thread_number(), &c)) init<Ours>(c, &states[thread_number()]);
}

/* A kernel that seeds a local state and draws from it. Five draws use every word of any state. */
template <bool Ours, class State> static __global__ void seed_and_draw(pattern p, unsigned *sums) {
    init_case c;
    if (!thread_arguments(p, thread_number(), &c)) return;
    State state;
    init<Ours>(c, &state);
    unsigned sum = 0;
    for (int draw = 0; draw < 5; draw++) sum += curand(&state);
    sums[thread_number()] = sum;
}

struct timing {
    double curand_us = INFINITY, ours_us = INFINITY;
};

/* Keeps the card busy while the host queues what is timed, so that no time holds the host's own delay. */
static __global__ void hold_back() {
    const long long cycles = 400000, start = clock64(); /* some tenths of a millisecond */
    while (clock64() - start < cycles) continue;
}

template <class Launch> static double time_us(Launch launch) {
    cudaEvent_t start, stop;
    MUST(cudaEventCreate(&start));
    MUST(cudaEventCreate(&stop));
    hold_back<<<1, 1>>>();
    MUST(cudaEventRecord(start));
    launch();
    MUST(cudaEventRecord(stop));
    MUST(cudaEventSynchronize(stop));
    MUST(cudaGetLastError());
    float ms = 0;
    MUST(cudaEventElapsedTime(&ms, start, stop));
    MUST(cudaEventDestroy(start));
    MUST(cudaEventDestroy(stop));
    return 1e3 * ms;
}

/* The best time of each, taking turns. */
template <class Curands, class Ours> static timing time_both(Curands curands, Ours ours) {
    timing best;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        best.curand_us = std::min(best.curand_us, time_us(curands));
        best.ours_us = std::min(best.ours_us, time_us(ours));
    }
    return best;
}

static void print_timing(timing t) {
    printf(" %10.1f %8.1f %7.2fx", t.curand_us, t.ours_us, t.curand_us / t.ours_us);
}

static unsigned grid_for(const pattern &p) { return (p.threads + BLOCK - 1) / BLOCK; }
static dim3 block_for(const pattern &p) {
    return dim3(std::min<unsigned>(p.threads, BLOCK) / p.block_rows, p.block_rows);
}

/* Ends a line of the table, and returns 1 if the states differ. */
template <class State> static int end_line(const pattern &p, const State *ours, const State *curands) {
    const bool same = first_difference(ours, curands, p.threads) == p.threads;
    puts(same ? "" : " WRONG");
    return !same;
}

template <class State> static int measure_threads(const pattern &p) {
    const card_array<State> ours(p.threads), curands(p.threads);
    const card_array<unsigned> sums(p.threads);
    const dim3 grid = grid_for(p), block = block_for(p);
    printf("%-34s", p.name);
    print_timing(time_both([&] { seed_and_store<false><<<grid, block>>>(p, curands.data); },
                           [&] { seed_and_store<true><<<grid, block>>>(p, ours.data); }));
    print_timing(time_both([&] { seed_and_draw<false, State><<<grid, block>>>(p, sums.data); },
                           [&] { seed_and_draw<true, State><<<grid, block>>>(p, sums.data); }));
    return end_line(p, ours.data, curands.data);
}

template <class State> static int measure_array(const pattern &p) {
    const card_array<State> ours(p.threads), curands(p.threads);
    const init_case c = p.first;
    printf("%-34s", p.name);
    print_timing(time_both(
        [&] { seed_and_store<false><<<grid_for(p), block_for(p)>>>(p, curands.data); },
        [&] { MUST(pibench_curand_init_states(ours.data, p.threads, c.seed, c.subsequence, c.offset)); }));
    return end_line(p, ours.data, curands.data);
}

template <class State> static int measure(const char *name) {
    printf("\n%-34s %28s %28s\n", "", "storing the state", "drawing five words");
    printf("%-34s %10s %8s %8s %10s %8s %8s\n", name, "cuRAND", "header", "ratio", "cuRAND", "header",
           "ratio");
    int failures = 0;
    /* For Philox, the header's device function is curand_init. */
    if (!std::is_same<State, curandStatePhilox4_32_10_t>::value)
        for (const pattern &p : patterns) failures += measure_threads<State>(p);
    for (const pattern &p : array_patterns) failures += measure_array<State>(p);
    return failures;
}

int main() {
    cudaDeviceProp card;
    MUST(cudaGetDeviceProperties(&card, 0));
    printf("The seeding header against curand_init on %s\n", card.name);
    printf(
        "Microseconds, the best of %d. There are 2^20 threads, numbered i, unless a line says otherwise.\n",
        REPEATS);
    printf("Lines for an array time pibench_curand_init_states, and the others pibench_curand_init.\n");
    int failures = measure<curandStateXORWOW_t>("XORWOW");
    failures += measure<curandStateMRG32k3a_t>("MRG32k3a");
    failures += measure<curandStatePhilox4_32_10_t>("Philox");
    puts(failures ? "\nThe lines marked WRONG gave other states than cuRAND's.\n"
                  : "\nEvery state was the same as cuRAND's.\n");
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
