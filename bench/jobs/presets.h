/* Presets: experiments, written as on the command line, in tiers from the most needed to the least. */
#ifndef BENCH_JOBS_PRESETS_H
#define BENCH_JOBS_PRESETS_H

#include "bench/jobs/axis.h"

/* The core's jobs of pi, for curand on a GPU and for tuned on any device. pibench check runs the same. */
#define CORE_GPU_POINTS 1e9
#define CORE_ANY_POINTS 1e8
/* The launches of an exhaustive sweep. */
#define EVERY_BLOCK "32:1024:+32"
#define EVERY_GRID "1sm:4sm,6sm,8sm,12sm,16sm,32sm"

/* A sampler's experiments are written for one of this default size, and are scaled to each sampler's own. */
enum { PRESET_SAMPLER_POINTS = 1000000 };

typedef enum {
    PRESET_QUICK,
    PRESET_STANDARD,
    PRESET_FULL,
    PRESET_SCALING,
    /* The rest have no name. They hold the defaults of the command line, and those of pibench tune. */
    PRESET_NONE,
    PRESET_TUNE,
} preset_id;
/* Ends with NULL. */
extern const char *const preset_names[];

/* The core is measured on every machine, whatever the budget. */
typedef enum { TIER_CORE, TIER_QUICK, TIER_STANDARD, TIER_FULL } tier_id;

typedef struct {
    const char *charts; /* the `experiment` column's words */
    tier_id tier;
    device_kinds on;
    const char *axes[AXIS_COUNT];
    bool points_for_each_rank;
} experiment;

typedef struct {
    const experiment *for_pi, *for_samplers; /* each ends with NULL charts, and has at most 64 */
    double budget_s;
    tier_id last_tier;
    bool both_precisions;
    bool repeats_best; /* measures each best launch again */
    bool energy;       /* and then its energy */
    /* What each row is worth, on a GPU and on the CPU, as `cap_s` and `once_s` in an effort. 0 is the usual.
     */
    double gpu_cap_s, cpu_cap_s, once_s;
} preset;

const preset *preset_get(preset_id id);
const experiment *preset_experiments(const preset *p, bool for_sampler);

#endif
