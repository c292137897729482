/* A card's power while it counts. */
#ifndef BENCH_MEASURE_ENERGY_H
#define BENCH_MEASURE_ENERGY_H

#include "bench/measure/driver.h"

#define ENERGY_COST_S 1.25 /* about how long energy_measure_power takes */

bool energy_can_be_measured(const backend *b);

/* Repeats the counting for over a second, and gives the card's mean power between two steps of its energy
 * counter; NAN if the counter does not move. */
bool energy_measure_power(driver *d, double *power_w, error *err);

#endif
