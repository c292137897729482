/* How a sweep shares its time among devices and rows. */
#ifndef BENCH_SWEEP_BUDGET_H
#define BENCH_SWEEP_BUDGET_H

#include "bench/devices/list.h"
#include "bench/jobs/plan.h"
#include "bench/measure/meter.h"

/* For each of a preset's configurations, when time is not short. */
effort budget_usual_effort(const preset *from, const device_info *info, const config *c,
                           bool verify_every_stream);
/* Cuts an effort down to one of so many equal shares of the time until the deadline. */
effort budget_share_effort(effort usual, double deadline_s, size_t shares);

/* When a device's turn must end, if the devices from it on share the time until the deadline. */
double budget_device_deadline(const device_list *devices, size_t index, double deadline_s);

bool budget_measures_energy(const preset *from, const backend *b);
/* About how long a device's best launches take to measure again. */
double budget_winners_s(const plan *p, const device_list *devices, uint32_t index);

#endif
