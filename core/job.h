/* The job, whose hit count is the same on every device. docs/job.md defines it. */
#ifndef CORE_JOB_H
#define CORE_JOB_H

#include "core/error.h"
#include "core/portable.h"

/* The one list of generators: it drives their names and every dispatch. */
#define GENERATORS(X) X(RNG_XORWOW, "xorwow") X(RNG_PHILOX, "philox") X(RNG_MRG32K3A, "mrg32k3a")
#define GENERATOR_ID(id, name) id,

typedef enum { GENERATORS(GENERATOR_ID) RNG_COUNT } rng_id;
typedef enum { PRECISION_FLOAT, PRECISION_DOUBLE, PRECISION_COUNT } precision_id;
typedef enum { MATH_DEFAULT, MATH_FAST, MATH_STRICT, MATH_COUNT } math_id;
enum { PAIR_COUNT = (int)RNG_COUNT * (int)PRECISION_COUNT };

/* Each ends with NULL. */
extern const char *const rng_names[];
extern const char *const precision_names[];
extern const char *const math_names[];

#define JOB_MAX_STREAMS (UINT64_C(1) << 51) /* where MRG32k3a's streams would overlap */
#define JOB_MAX_POINTS (UINT64_C(1) << 62)  /* so that positions in 32-bit words fit 64 bits */
#define DEFAULT_SEED 1234
#define DEFAULT_BLOCK 256
#define PI 3.14159265358979323846

typedef struct job {
    rng_id rng;
    precision_id precision;
    uint64_t seed, grid, block, points;
    const struct user_sampler *sampler; /* a user's, whose samples are the points; NULL for pi */
    math_id math;                       /* of a sampler */
} job;

INLINE uint64_t job_streams(const job *j) { return j->grid * j->block; }
/* Jobs that are equal in this order have equal hits, or for a sampler, draw the same numbers. */
int job_order(const job *a, const job *b);

/* Pairs of generator and precision are numbered from 0 to PAIR_COUNT - 1. */
INLINE int pair_of(int rng, int precision) { return rng * PRECISION_COUNT + precision; }
INLINE rng_id pair_rng(int pair) { return (rng_id)(pair / PRECISION_COUNT); }
INLINE precision_id pair_precision(int pair) { return (precision_id)(pair % PRECISION_COUNT); }
/* "xorwow float" */
const char *pair_name(int pair);

/* The streams of a job whose user gave no grid. It depends on the points alone. */
uint64_t job_default_streams(uint64_t points);
uint64_t job_default_grid(uint64_t points, uint64_t block);

/* With the default launch. */
job job_default(int pair, uint64_t seed, uint64_t points);

/* Refuses a job past the limits, and a seed that would make its generator constant. */
bool job_check(const job *j, error *err);

double job_estimate(uint64_t hits, uint64_t points);
double job_standard_error(uint64_t points);
/* Whether honest work could have given this count. */
bool job_is_plausible(const job *j, uint64_t hits);

#endif
