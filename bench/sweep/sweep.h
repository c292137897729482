/* Measures a plan into a results file, within a budget. */
#ifndef BENCH_SWEEP_SWEEP_H
#define BENCH_SWEEP_SWEEP_H

#include "bench/measure/measure.h"
#include "bench/results/writer.h"
#include "bench/sweep/plan.h"

/* Takes out of the plan what `existing` already has. Refuses rows from other devices. */
bool sweep_resume(rig *r, plan *p, const results *existing, error *err);

/* The plan is shuffled. It goes on past skipped and wrong rows, and then fails for the latter. */
bool sweep_run(rig *r, const plan *p, const results *existing, double deadline_s, writer *out, error *err);

/* Lists the plan and estimates its time from a short trial of each kernel. */
bool sweep_preview(rig *r, const plan *p, double budget_s, FILE *out, error *err);

/* For each of the plan's configurations, when time is not short. */
effort sweep_effort(const plan *p, const device_info *info);
/* What a device's best launches take to measure again. */
double sweep_winners_s(const plan *p, const device *d);

#endif
