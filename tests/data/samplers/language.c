/* All that the manual says a sampler may use. A sample is 1 if every check holds. */
#include "tables.h"
#include <assert.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SQUARE(x) ((x) * (x))
#define IS_REAL(x) (sizeof(x) == sizeof(real))

enum side { CALL, PUT };

typedef struct {
    real strike;
    enum side side;
    bool live;
} option;

static const option usual = {.strike = 2, .side = PUT, .live = true};

/* CUDA has functions of these names too. */
static inline real max(real a, real b) { return a > b ? a : b; }
real norm(real x) { return x < 0 ? -x : x; }

/* And so has <math.h>. */
static const real gamma = 2, y0 = 3;
static real cbrt(real x) { return x; }

static real dot(const real *restrict a, const real *restrict b, size_t count) {
    real sum = 0;
    for (size_t i = 0; i < count; i++) sum += a[i] * b[i];
    return sum;
}

static bool is_near(real a, real b) { return fabs(a - b) < (real)1e-3; }

static bool math_works(real u) {
    real whole;
    const bool types = IS_REAL(sqrt(2)) && IS_REAL(fmax(u, 0)) && IS_REAL(pow(u, 2)) && IS_REAL(exp(1));
    const bool values = is_near(SQUARE(sqrt(2)), 2) && is_near(cos(M_PI), -1) &&
                        is_near(erf(u) + erfc(u), 1) && is_near(pow(u, 2), u * u) &&
                        is_near(log(exp(u)), u) && is_near(tgamma(4), 6) &&
                        modf((real)2.5, &whole) == (real)0.5 && whole == 2 && abs(-u) == u && abs(-3) == 3;
    return types && values && isfinite(u) && !isnan(u) && u < INFINITY && FLT_EPSILON > 0;
}

real sample(rng *r) {
    static const int primes[] = {2, 3, 5};
    const real u = uniform(r);
    const uint64_t wide = (uint64_t)bits(r) << 32 | UINT32_MAX;
    const option own = {.strike = u, .live = false};
    const bool structs = usual.live && usual.side == PUT && own.side == CALL && own.strike == u;
    const bool tables =
        dot(weights, weights, 4) == 30 && order[wide >> 63][1] % 2 == 0 && primes[wide & 2] == 5;
    const bool integers = (int8_t)wide == -1 && (uint16_t)wide == 65535 && INT_MAX == INT32_MAX;
    real copy[4];
    memcpy(copy, weights, sizeof copy);
    assert(copy[3] == 4);
    const bool names = cbrt(gamma * y0) == 6;
    return names && structs && tables && integers && math_works(u) && max(u, 2) == 2 && norm(-u) == u;
}
