/* A user's sampler, as the back ends see it. docs/samplers.md describes the file, and bench/sampler/ reads,
 * profiles and compiles it. */
#ifndef CORE_SAMPLER_H
#define CORE_SAMPLER_H

#include "core/exact_sum.h"
#include "core/job.h"
#include "core/stream_record.h"

/* How far a replay on the CPU can be expected to agree with a device. */
typedef enum { VERIFIED_EXACT, VERIFIED_ROUNDING, VERIFIED_STATISTICAL } verified_id;
/* Ends with NULL. */
extern const char *const verified_names[];

/* Unless a sampler is exact, its streams are compared over so few samples that a branch seldom flips. */
enum { SAMPLES_IN_COMPARISON = 32 };

/* The draws of a longer sample, for a vector of streams, would not stay in a core's caches. */
enum { MOST_LISTED_CALLS = 2048 };

/* What a trial on the CPU showed of a sampler in one precision. It depends on the sampler alone. */
typedef struct {
    /* Sums are of (sample - centre) x scale, so that a small spread on a large mean is not lost, and no
     * square leaves float's range. The centre is one of the samples, and the scale is a power of two. */
    double centre, scale;
    bool flat;     /* the samples showed no reliable scale, so it is 1, and the sums are kept in double */
    double spread; /* the samples' root mean square deviation, scaled */
    verified_id verified[MATH_COUNT];
    double flip_share; /* at most this share of streams disagree with their replay by chance */
    double wobble;     /* how far rounding typically moves a compared stream's sum */
    double draws;      /* the mean number for a sample */
    bool fixed_draws;  /* every sample made the same calls in the same order, and these many of each: */
    uint32_t uniforms, normals, bits;
    char calls[MOST_LISTED_CALLS + 1]; /* their initials in order, if they are fixed and fit; or else empty */
} sampler_profile;

enum { SAMPLER_NAME_BYTES = 256, SAMPLER_DEFINES_BYTES = 1024 };

/* It has no pointers, so it can travel between ranks. */
typedef struct {
    char name[SAMPLER_NAME_BYTES], defines[SAMPLER_DEFINES_BYTES], hash[24];
    bool in_steps;    /* it has start and step in place of sample */
    double timeout_s; /* a sample that takes longer is taken for an endless loop */
    uint64_t default_points;
    sampler_profile profiles[PRECISION_COUNT]; /* of the precisions that were asked for */
} sampler_facts;

struct config;

typedef void sampler_function(const sampler_args *args);

/* Device code for cudaLibraryLoadData. It lasts as long as its sampler. */
typedef struct {
    const void *image;
    const char *kernel_name;
    uint32_t spill_bytes;
    uint32_t grain;               /* a stream cut at multiples of this many samples gives the same bits */
    uint32_t thread_shared_bytes; /* the dynamic shared memory that each thread needs */
    char choices[48];             /* what the compiler was told, for the `compiled_with` column */
} sampler_gpu_code;

/* Any thread may call these. Each compiles a configuration's code once, and keeps it. */
typedef struct {
    /* The configuration names an instruction set. Returns NULL on failure. */
    sampler_function *(*for_cpu)(const struct config *c, error *err);
    /* `architecture` is 90 for sm_90. */
    bool (*for_gpu)(const struct config *c, int architecture, sampler_gpu_code *code, error *err);
} sampler_compiler;

typedef struct user_sampler {
    sampler_facts facts;
    char *text; /* the definitions and the file, with the headers beside it in their places */
    const sampler_compiler *compiler;
    struct build_cache *builds; /* the compiler's own */
} user_sampler;

INLINE const sampler_profile *job_profile(const job *j) { return &j->sampler->facts.profiles[j->precision]; }

/* What a sampler's pieces add up to. Start it zeroed. */
typedef struct {
    uint64_t samples;
    uint64_t spoiled;       /* 0, or the complement of the first stream whose sums are not finite */
    exact_sum sum, squares; /* of the streams that have ended */
} sample_sums;

/* Takes in a stream's record after a piece. */
void sample_sums_add(sample_sums *sums, uint64_t stream, const stream_record *record, bool ended);
void sample_sums_merge(sample_sums *sums, const sample_sums *other);
/* The mean of a whole job's samples, and its standard error. */
double sample_sums_estimate(const sample_sums *sums, const sampler_profile *profile);
double sample_sums_standard_error(const sample_sums *sums, const sampler_profile *profile);

/* How much a stream's sum over `samples` samples may differ from its replay's through rounding alone.
 * `squares` is the replay's sum of squares over them. */
double sampler_rounding_allowance(const sampler_profile *profile, precision_id precision, uint32_t samples,
                                  double squares);

#endif
