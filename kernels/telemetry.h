/* A card's sensors, through NVML, which is loaded at run time. It only ever reads.
 * Every function takes NULL for a card that has no telemetry. */
#ifndef KERNELS_TELEMETRY_H
#define KERNELS_TELEMETRY_H

#include "core/backend.h"

typedef struct telemetry telemetry;

/* Finds the card by its bus id. Returns NULL if it or NVML is not there. */
telemetry *telemetry_open(const device_info *card);
void telemetry_close(telemetry *t);

/* Looking for other processes takes milliseconds, and is right only once this one holds a context. */
sensor_reading telemetry_read(const telemetry *t, bool look_for_processes);
/* The driver's version, or "". */
const char *telemetry_driver(const telemetry *t);
/* The energy counter, or NAN. It moves about every 0.1 s, and takes milliseconds to read. */
double telemetry_energy_j(const telemetry *t);

#endif
