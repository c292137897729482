/* The seeding header against cuRAND's, both compiled for the host. Threads stand in for a block of the GPU.
 */
#include <cuda_runtime.h>
#define QUALIFIERS static inline

#include "tests/header/cases.h"

#include <cstring>
#include <memory>
#include <pthread.h>
#include <thread>

enum { RANDOM_CASES = 4000, WARPS = PIBENCH_TILE / PIBENCH_WARP, UNWRITTEN = 0xa5 };

template <class State> static bool is_curands(const State &state, init_case c) {
    State wanted;
    curand_init(c.seed, defined_subsequence<State>(c.subsequence), c.offset, &wanted);
    return same_state(state, wanted);
}

template <class State> static int check_single_states(const char *name) {
    for (init_case c : init_cases(RANDOM_CASES)) {
        State state;
        memset(&state, UNWRITTEN, sizeof state);
        pibench_curand_init(c.seed, c.subsequence, c.offset, &state);
        if (!is_curands(state, c)) return report_wrong(name, c);
    }
    return 0;
}

struct host_block {
    unsigned block_index, thread_index;
    pthread_barrier_t *block_barrier, *warp_barrier;
    unsigned index() const { return block_index; }
    unsigned thread() const { return thread_index; }
    void sync() const { pthread_barrier_wait(block_barrier); }
    void sync_warp() const { pthread_barrier_wait(warp_barrier); }
};

template <class State> static void run_block(unsigned index, State *states, const pibench_fill &fill) {
    const auto shared = std::make_unique<pibench_fill_shared<State>>();
    memset(shared.get(), UNWRITTEN, sizeof *shared);
    pthread_barrier_t block_barrier, warp_barriers[WARPS];
    pthread_barrier_init(&block_barrier, nullptr, PIBENCH_TILE);
    for (pthread_barrier_t &barrier : warp_barriers) pthread_barrier_init(&barrier, nullptr, PIBENCH_WARP);

    std::vector<std::thread> threads;
    for (unsigned thread = 0; thread < PIBENCH_TILE; thread++) {
        const host_block block = {index, thread, &block_barrier, &warp_barriers[thread / PIBENCH_WARP]};
        threads.emplace_back([&, block] { pibench_fill_block(block, shared.get(), states, fill); });
    }
    for (std::thread &thread : threads) thread.join();

    pthread_barrier_destroy(&block_barrier);
    for (pthread_barrier_t &barrier : warp_barriers) pthread_barrier_destroy(&barrier);
}

/* Also checks that the state after the array's end stays as it was. */
template <class State>
static int check_array(const char *name, init_case c, uint64_t count, uint64_t most_blocks) {
    std::vector<State> states(count + 2);
    memset(states.data(), UNWRITTEN, states.size() * sizeof(State));
    const pibench_fill fill = pibench_fill_plan(count, c.seed, c.subsequence, c.offset, most_blocks);
    for (unsigned block = 0; block < fill.blocks; block++) run_block(block, states.data(), fill);

    if (memcmp(&states[count], &states[count + 1], sizeof(State)) != 0)
        return report_wrong("The array's end", c);
    for (uint64_t i = 0; i < count; i++) {
        /* cuRAND is slow on the host, and single states have been compared with it already. */
        State wanted;
        pibench_curand_init(c.seed, c.subsequence + i, c.offset, &wanted);
        if (!same_state(states[i], wanted)) return report_wrong(name, {c.seed, c.subsequence + i, c.offset});
    }
    return 0;
}

template <class State> static int check(const char *name) {
    int failures = check_single_states<State>(name);
    const uint64_t most_blocks = 2;
    for (uint64_t count : {1u, 33u, PIBENCH_TILE + 1, 6 * PIBENCH_TILE + 45})
        for (init_case c : array_cases(count)) failures += check_array<State>(name, c, count, most_blocks);
    return failures;
}

int main() {
    int failures = check<curandStateXORWOW_t>("XORWOW");
    failures += check<curandStateMRG32k3a_t>("MRG32k3a");
    failures += check<curandStatePhilox4_32_10_t>("Philox");
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
