/* Presets: experiments, written as on the command line, in tiers from the most needed to the least. */
#ifndef BENCH_SWEEP_PRESETS_H
#define BENCH_SWEEP_PRESETS_H

#include "bench/sweep/axis.h"

#define LISTED_GENERATOR(id, name) "," name
#define ALL_GENERATORS (&GENERATORS(LISTED_GENERATOR)[1])

/* The core's jobs for curand on a GPU and for tuned on any device. pibench check runs the same. */
#define CORE_GPU_POINTS 1e9
#define CORE_ANY_POINTS 1e8
/* The launches of an exhaustive sweep. */
#define EVERY_BLOCK "32:1024:+32"
#define EVERY_GRID "1sm:4sm,6sm,8sm,12sm,16sm,32sm"

typedef enum { PRESET_NONE, PRESET_QUICK, PRESET_STANDARD, PRESET_FULL, PRESET_SCALING } preset_id;
extern const char *const preset_names[]; /* from PRESET_QUICK on */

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
    const experiment *experiments; /* ends with NULL charts; at most 64 */
    double budget_s;
    tier_id last_tier;
    bool winners, energy; /* measure each best launch again; and its energy */
    bool patient;         /* it has few rows, each of a second or so */
} preset;

const preset *preset_get(preset_id id);

#endif
