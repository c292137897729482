#include "bench/sampler/code/trial_rng.h"

/* A trial has a generator of its own, so what it finds depends on the sampler alone. */
typedef pibench_trial_rng rng;

static uint64_t pibench_mix(uint64_t z) {
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

static uint64_t pibench_next(rng *r) {
    r->state += 0x9e3779b97f4a7c15;
    return pibench_mix(r->state);
}

static double pibench_next_uniform(rng *r) { return (double)((pibench_next(r) >> 11) + 1) * 0x1p-53; }

/* A disturbed trial stands for a device that rounds differently. A function's result is off by up to 32 last
 * places, which is several times what a GPU's fast math is, and a uniform or an argument by up to 4. */
#if PIBENCH_DISTURBED
#define PIBENCH_LARGE_ERROR 32
#define PIBENCH_SMALL_ERROR 4
#else
#define PIBENCH_LARGE_ERROR 0
#define PIBENCH_SMALL_ERROR 0
#endif
#define PIBENCH_LAST_PLACE(x) (sizeof(x) == sizeof(float) ? FLT_EPSILON : DBL_EPSILON)

/* From a half to one in size, of either sign. It depends on the value alone, as a library's error does. */
static double pibench_error_of(double value) {
    uint64_t pattern;
    __builtin_memcpy(&pattern, &value, sizeof pattern);
    const uint64_t hash = pibench_mix(pattern);
    return (hash & 1 ? -1 : 1) * (0.5 + (double)(hash >> 12) * 0x1p-53);
}

static double pibench_disturb(double value, double share) {
    return value * (1 + share * pibench_error_of(value));
}
/* Towards zero, so that it stays within its range. */
static double pibench_shrink(double value, double share) {
    return value * (1 - share * fabs(pibench_error_of(value)));
}

#define PIBENCH_RESULT(x) ((__typeof__(x))pibench_disturb(x, PIBENCH_LARGE_ERROR * PIBENCH_LAST_PLACE(x)))
#define PIBENCH_ARGUMENT(x) ((__typeof__(x))pibench_shrink(x, PIBENCH_SMALL_ERROR * PIBENCH_LAST_PLACE(x)))

static void pibench_list_call(rng *r, char initial) {
    const uint64_t earlier_calls = r->uniforms + r->normals + r->bits;
    if (earlier_calls < r->room) r->initials[earlier_calls] = initial;
}

static uint32_t bits(rng *r) {
    pibench_list_call(r, 'b');
    r->bits++;
    r->order = pibench_mix(r->order + 1);
    return (uint32_t)pibench_next(r);
}

static real uniform(rng *r) {
    pibench_list_call(r, 'u');
    r->uniforms++;
    r->order = pibench_mix(r->order + 2);
    const real value = (real)pibench_next_uniform(r);
    return PIBENCH_ARGUMENT(value);
}

/* A GPU's sine has an error that does not shrink with its result. */
static real normal(rng *r) {
    pibench_list_call(r, 'n');
    r->normals++;
    r->order = pibench_mix(r->order + 3);
    const double radius = sqrt(-2 * log(pibench_next_uniform(r)));
    const real value = (real)(radius * sin(2 * M_PI * pibench_next_uniform(r)));
    return (real)(value + PIBENCH_LARGE_ERROR * PIBENCH_LAST_PLACE(value) * pibench_error_of(value));
}

static real pibench_sample(rng *r);

__attribute__((visibility("default"))) double pibench_trial(rng *r) { return pibench_sample(r); }
