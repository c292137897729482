/* A card's sensors, through NVML, which is loaded at run time. It only ever reads.
 * Every function takes NULL for a card that has no telemetry. */
#ifndef KERNELS_TELEMETRY_H
#define KERNELS_TELEMETRY_H

#include "core/backend.h"

typedef struct telemetry telemetry;

/* What cannot be read is NAN or empty. */
typedef struct {
    double clock_mhz, temperature_c, power_limit_w;
    char throttle[64]; /* "none", or the causes with spaces between */
} telemetry_reading;

/* Finds the card by its bus id. Returns NULL if it or NVML is not there. */
telemetry *telemetry_open(const device_info *card);
void telemetry_close(telemetry *t);

telemetry_reading telemetry_read(const telemetry *t);
/* Makes `all` show the worst of it and `one`: the lowest clock and limit, the most heat, any throttling. */
void telemetry_merge(telemetry_reading *all, const telemetry_reading *one);
/* Whether a reading's `throttle` names a cause. */
bool telemetry_is_throttled(const char *throttle);
/* The driver's version, or "". */
const char *telemetry_driver(const telemetry *t);
/* Whether a compute process besides this one, which holds a context, is on the card. */
bool telemetry_is_shared(const telemetry *t);
/* The energy counter, or NAN. It moves about every 0.1 s, and takes milliseconds to read. */
double telemetry_energy_j(const telemetry *t);

#endif
