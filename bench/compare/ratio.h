/* Ratios of speed with their intervals: pure functions. docs/comparing.md gives the method. */
#ifndef BENCH_COMPARE_RATIO_H
#define BENCH_COMPARE_RATIO_H

#include "bench/compare/match.h"

/* Neighbours that a virtual machine cannot see can take 45% of its CPU's speed for a whole run. */
#define NEIGHBOURS_LEAVE 0.55

/* What is known of two runs' noise, besides their rows' own intervals. The last two are logarithms. */
typedef struct {
    double z;          /* the standard errors that a change must exceed; see ratio_z */
    double drift;      /* how far the devices' speed strayed while these rows were measured */
    double neighbours; /* the largest change that other users of the host could have made */
} ratio_noise;

/* The z at which all of so many comparisons are right together, 95 times in 100. */
double ratio_z(size_t comparisons);

/* How much two runs on such a device differ at the least, as a share of the speed. */
double ratio_least_noise(bool gpu);

/* The geometric mean of `other`'s speed over `base`'s. It is NAN if no match has that part. */
interval ratio_of(const match_list *matches, timed_part part, ratio_noise noise);
/* The same for one match. */
interval ratio_of_match(match m, timed_part part, ratio_noise noise);

/* Whether the job is so short, and its change so small, that its ratio says nothing of the device. */
bool ratio_is_too_short(match m, timed_part part);

/* From the worst news to the best. */
typedef enum {
    RATIO_SLOWER,
    RATIO_UNCERTAIN,
    RATIO_NO_DIFFERENCE,
    RATIO_FASTER,
    RATIO_VERDICTS
} ratio_verdict;
extern const char *const ratio_verdict_names[];
/* An interval that includes 1 means no difference only if it is narrow. */
ratio_verdict ratio_judge(interval ratio);

#endif
