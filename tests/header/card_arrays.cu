/* pibench_curand_init_states against curand_init on a real card. */
#include "tests/header/card.cuh"

template <class State> static __global__ void seed_with_curand(State *states, unsigned count, init_case c) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) curand_init(c.seed, defined_subsequence<State>(c.subsequence + i), c.offset, &states[i]);
}

/* The array is no better aligned than its type demands, and the state after its end must stay as it was. */
template <class State>
static int check_array(const char *name, init_case c, unsigned count, cudaStream_t stream) {
    const card_array<char> bytes(alignof(State) + (count + 1) * sizeof(State));
    State *ours = reinterpret_cast<State *>(bytes.data + alignof(State));
    const card_array<State> curands(count + 1);
    MUST(pibench_curand_init_states(ours, count, c.seed, c.subsequence, c.offset, stream));
    seed_with_curand<<<count / 256 + 1, 256>>>(curands.data, count, c);
    const unsigned wrong = first_difference(ours, curands.data, count + 1);
    if (wrong > count) return 0;
    printf("In an array of %u states: ", count);
    return report_wrong(name, {c.seed, c.subsequence + wrong, c.offset});
}

template <class State> static int check_refusals(const char *name) {
    const card_array<State> states(1);
    State *const none = nullptr;
    const int negative_count = -1;
    if (pibench_curand_init_states(none, 1, 0, 0, 0) == cudaErrorInvalidValue &&
        pibench_curand_init_states(states.data, (size_t)negative_count, 0, 0, 0) == cudaErrorInvalidValue)
        return 0;
    printf("%s: a null array or a negative count was not refused\n", name);
    return 1;
}

template <class State> static int check(const char *name, cudaStream_t stream) {
    int failures = check_refusals<State>(name);
    /* The last count gives each block several tiles on any card. */
    for (unsigned count : {0u, 1u, 33u, PIBENCH_TILE + 1, 40001u, 500009u})
        for (init_case c : array_cases(count)) failures += check_array<State>(name, c, count, stream);
    return failures;
}

int check_arrays() {
    cudaStream_t stream;
    MUST(cudaStreamCreate(&stream));
    int failures = check<curandStateXORWOW_t>("XORWOW", stream);
    failures += check<curandStateMRG32k3a_t>("MRG32k3a", stream);
    failures += check<curandStatePhilox4_32_10_t>("Philox", stream);
    MUST(cudaStreamDestroy(stream));
    return failures;
}
