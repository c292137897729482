/* Expands axes and presets into the configurations to measure. It touches no device. */
#ifndef BENCH_JOBS_PLAN_H
#define BENCH_JOBS_PLAN_H

#include "bench/jobs/presets.h"
#include "bench/jobs/subjects.h"

typedef struct {
    const preset *preset;
    const axis *axes; /* the user's, which replace the preset's */
    const subject_list *subjects;
    backend *const *devices;
    size_t device_count;
} plan_request;

typedef struct {
    config config; /* with nothing left to the device */
    uint32_t device;
    tier_id tier;
    uint64_t experiments; /* a bit for each of the preset's that wants it */
    size_t place;         /* in the order asked for */
} plan_item;

typedef struct {
    const preset *preset;
    plan_item *items;
    size_t count;
    size_t same_jobs; /* launches left out because the CPU already has their job */
} plan;

/* Refuses a value that none of the devices and subjects could use, since it would go unmeasured. */
bool plan_check_request(const plan_request *request, error *err);

/* Each configuration comes once, in the order asked for, and so does each of a CPU's jobs. The caller frees
 * `items` whatever the outcome. */
bool plan_make(plan *p, const plan_request *request, error *err);

/* Orders it by device and tier, and at random within those, the same each time. */
void plan_shuffle(plan *p);

/* The `experiment` column. The caller frees it. */
char *plan_experiments(const plan *p, const plan_item *item);

#endif
