/* cuRAND's device API, compiled for the host. */
#include <cuda_runtime.h>
#define QUALIFIERS static inline
#include <curand_kernel.h>

#include "tests/support/exact.h"

#include <cmath>

template <class T> static bool hit(T x, T y) { return std::fma(x, x, y * y) <= 1; }

template <class State> static bool point(State *s, bool wide) {
    if (wide) {
        const double x = curand_uniform_double(s), y = curand_uniform_double(s);
        return hit(x, y);
    }
    const float x = curand_uniform(s), y = curand_uniform(s);
    return hit(x, y);
}

static bool point(curandStatePhilox4_32_10_t *s, bool wide) {
    if (!wide) return point<>(s, false);
    const double2 both = curand_uniform2_double(s);
    return hit(both.x, both.y);
}

template <class State>
static uint32_t count(const job *j, uint64_t stream, uint64_t first_point, uint32_t points) {
    const bool wide = j->precision == PRECISION_DOUBLE;
    State s;
    curand_init(j->seed, stream, first_point * (wide && j->rng != RNG_MRG32K3A ? 4 : 2), &s);
    uint32_t hits = 0;
    while (points--) hits += point(&s, wide);
    return hits;
}

bool oracle_exists(void) { return true; }

uint32_t oracle_count(const job *j, uint64_t stream, uint64_t first_point, uint32_t points) {
    return (j->rng == RNG_XORWOW   ? count<curandStateXORWOW_t>
            : j->rng == RNG_PHILOX ? count<curandStatePhilox4_32_10_t>
                                   : count<curandStateMRG32k3a_t>)(j, stream, first_point, points);
}
