/* The one place where jobs are timed. Every pass is checked against the driver's first answer. */
#ifndef BENCH_MEASURE_TIMING_H
#define BENCH_MEASURE_TIMING_H

#include "bench/measure/driver.h"
#include "bench/stats/stats.h"

/* Start it zeroed. */
typedef struct {
    samples count, setup, total;
} timings;

/* The times of one run of a job. One that was not taken is 0. */
typedef struct {
    double setup_s, count_s, total_s;
    uint32_t threads; /* of the CPU, that really ran */
} run_times;

void timings_add(timings *t, const run_times *times);

/* Times the job afresh. A card's gate and events add some tens of microseconds, so a job shorter than
 * `events_matter_s` runs once more without them, for its whole time. `how` may add an observer, a console and
 * a deadline. */
bool timing_whole_job(driver *d, pass how, double events_matter_s, run_times *times, error *err);

/* Takes samples until the medians are steady, or for about `cap_s`. docs/measuring.md gives the rule. */
bool timing_sample(driver *d, double cap_s, timings *t, error *err);
/* How long that takes for a job whose samples are steady. */
double timing_sample_cost_s(const device_info *info, double cap_s, double job_s);

/* Repeats the counting for so long. */
bool timing_keep_busy(driver *d, double seconds, error *err);

#endif
