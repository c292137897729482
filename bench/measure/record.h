/* Turns what is known of a device and a measurement into a row. The rig owns the row's texts. */
#ifndef BENCH_MEASURE_RECORD_H
#define BENCH_MEASURE_RECORD_H

#include "bench/measure/rig.h"
#include "bench/results/row.h"

/* The columns that identify a configuration, and no others. */
row record_key(const device_info *info, const config *c);
/* Those, with the machine, the versions and the date. */
row record_start(rig *r, const device_info *info, const config *c);
void record_launch(row *w, const launch_info *launch);
void record_telemetry(rig *r, row *w, const telemetry_reading *reading, const char *driver);
/* Reads the device's sensors, and flags a noisy row or a shared card. */
void record_conditions(rig *r, device *d, row *w);
/* The same from a row that has them, without reading the sensors again. */
void record_conditions_like(const device *d, const row *from, row *w);
/* Gives the row the status and reason of a failure, and takes its times away. */
void record_failure(rig *r, row *w, const error *err);

/* A copy that lasts as long as the rig. */
const char *record_text(rig *r, const char *text);

#endif
