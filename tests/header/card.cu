/* pibench_curand_init against curand_init on a real card. Arrays are checked in card_arrays.cu, which also
 * shows that the header can be in two files of one program. */
#include "tests/header/card.cuh"

int check_arrays();

enum { RANDOM_CASES = 100000 };

/* One thread in every `idle` returns at once, and leaves its state unwritten. */
template <class State, bool Ours>
static __global__ void seed_cases(const init_case *cases, unsigned count, unsigned idle, State *states) {
    const unsigned i = (blockIdx.x * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    if (i >= count || (i + 1) % idle == 0) return;
    const init_case c = cases[i];
    if constexpr (Ours) {
        /* Half of the threads seed in place, and half through a local state. */
        State local;
        State *state = i % 2 ? &local : &states[i];
        pibench_curand_init(c.seed, c.subsequence, c.offset, state);
        states[i] = *state;
    } else {
        curand_init(c.seed, defined_subsequence<State>(c.subsequence), c.offset, &states[i]);
    }
}

template <class State> static int check_launch(const char *name, dim3 block, unsigned idle) {
    const std::vector<init_case> cases = init_cases(RANDOM_CASES);
    const unsigned count = cases.size(), grid = count / (block.x * block.y) + 1;
    const card_array<init_case> card_cases(count);
    const card_array<State> ours(count), curands(count);
    MUST(cudaMemcpy(card_cases.data, cases.data(), count * sizeof cases[0], cudaMemcpyHostToDevice));
    seed_cases<State, true><<<grid, block>>>(card_cases.data, count, idle, ours.data);
    seed_cases<State, false><<<grid, block>>>(card_cases.data, count, idle, curands.data);
    const unsigned wrong = first_difference(ours.data, curands.data, count);
    return wrong < count ? report_wrong(name, cases[wrong]) : 0;
}

template <class State> static int check(const char *name) {
    const unsigned none_idle = ~0u, every_third_idle = 3;
    return check_launch<State>(name, dim3(256), none_idle) +
           check_launch<State>(name, dim3(7, 5), every_third_idle);
}

int main() {
    int failures = check<curandStateXORWOW_t>("XORWOW");
    failures += check<curandStateMRG32k3a_t>("MRG32k3a");
    failures += check<curandStatePhilox4_32_10_t>("Philox");
    failures += check_arrays();
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
