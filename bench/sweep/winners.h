/* The best of many times is biased low, so a preset measures each best launch of a GPU again. */
#ifndef BENCH_SWEEP_WINNERS_H
#define BENCH_SWEEP_WINNERS_H

#include "bench/jobs/plan.h"
#include "bench/results/row.h"

/* One device's ok rows, with the configurations that they came from. Start it zeroed. */
typedef struct {
    row *rows;
    config *configs;
    size_t count;
} measured_launches;

void winners_add_launch(measured_launches *launches, const row *r, const config *c);
void winners_free_launches(measured_launches *launches);

typedef struct {
    config config;      /* with another seed, so that its row is one of its own */
    double job_s;       /* about how long one run takes */
    bool for_whole_job; /* another launch counts faster, but seeds more streams */
} winner;

/* The best launch at counting for each model, kernel and pair, and a sampler's for the whole job if that is
 * another. Returns how many. The caller frees them. */
size_t winners_choose(const measured_launches *launches, winner **chosen);
/* About how many of pi's, or of samplers', there will be for a device, if all of the plan is measured. */
size_t winners_expected(const plan *p, uint32_t device, bool of_samplers);

#endif
