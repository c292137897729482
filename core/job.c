#include "core/job.h"

#include "core/mrg32k3a.h"
#include "core/seeding.h"

#include <inttypes.h>
#include <math.h>

#define GENERATOR_NAME(id, name) name,
const char *const rng_names[] = {GENERATORS(GENERATOR_NAME) NULL};
const char *const precision_names[] = {"float", "double", NULL};
const char *const math_names[] = {"default", "fast", "strict", NULL};

#define PAIR_NAMES(id, name) name " float", name " double",
const char *pair_name(int pair) {
    static const char *const names[PAIR_COUNT] = {GENERATORS(PAIR_NAMES)};
    return names[pair];
}

int job_order(const job *a, const job *b) {
    const uint64_t first[] = {(uintptr_t)a->sampler, a->math,  a->rng, a->precision, a->seed,
                              job_streams(a),        a->points};
    const uint64_t second[] = {(uintptr_t)b->sampler, b->math,  b->rng, b->precision, b->seed,
                               job_streams(b),        b->points};
    return order_of_keys(first, second, COUNT_OF(first));
}

uint64_t job_default_streams(uint64_t points) {
    uint64_t streams = 528;
    for (uint64_t rest = min_u64(points, 1000000000000); rest >= 10; rest /= 10) streams *= 2;
    return min_u64(streams, points);
}

uint64_t job_default_grid(uint64_t points, uint64_t block) {
    return divide_up(job_default_streams(points), block);
}

job job_default(int pair, uint64_t seed, uint64_t points) {
    return (job){pair_rng(pair), pair_precision(pair),
                 seed,           job_default_grid(points, DEFAULT_BLOCK),
                 DEFAULT_BLOCK,  points};
}

bool job_check(const job *j, error *err) {
    if (j->grid > JOB_MAX_STREAMS / j->block)
        return fail(err, STATUS_USAGE,
                    "--grid %" PRIu64 " with --block %" PRIu64 " makes more than 2^51 streams; lower one",
                    j->grid, j->block);
    if (j->rng == RNG_MRG32K3A && mrg_is_stuck(mrg_seed(j->seed)))
        return fail(err, STATUS_USAGE, "--seed 0x%" PRIx64 " zeroes the state of mrg32k3a; use another seed",
                    j->seed);
    return true;
}

double job_estimate(uint64_t hits, uint64_t points) { return 4 * (double)hits / (double)points; }

double job_standard_error(uint64_t points) { return sqrt(PI * (4 - PI) / (double)points); }

bool job_is_plausible(const job *j, uint64_t hits) {
    /* The float rule accepts sums up to 1 + 2^-24, which adds about 2e-7 to pi. The 32-bit doubles of
     * MRG32k3a lie on a grid that moves it by about 1e-9. */
    const double bias = j->precision == PRECISION_FLOAT ? 4e-7 : 4e-9;
    /* Eight hits cover the binomial's tail being longer than the normal's in a tiny job. */
    const double allowed = 6 * job_standard_error(j->points) + bias + job_estimate(8, j->points);
    return hits <= j->points && fabs(job_estimate(hits, j->points) - PI) <= allowed;
}
