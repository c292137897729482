#ifndef BENCH_MEASURE_ENERGY_H
#define BENCH_MEASURE_ENERGY_H

#include "bench/measure/drive.h"
#include "kernels/telemetry.h"

#define ENERGY_COST_S 1.25 /* about how long energy_measure takes */

/* Repeats the counting for over a second, and gives the card's mean power between two steps of its energy
 * counter; NAN if the counter is missing or does not move. Every repeat must give `hits`. */
bool energy_measure(driver *d, const telemetry *t, uint64_t hits, double *power_w, error *err);

#endif
