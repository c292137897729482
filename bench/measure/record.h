/* Turns what is known of a device and a measurement into a row. */
#ifndef BENCH_MEASURE_RECORD_H
#define BENCH_MEASURE_RECORD_H

#include "bench/measure/timing.h"
#include "bench/results/row.h"
#include "bench/text/text.h"

/* Owns the texts of the rows that it makes, apart from the device's and the sampler's. Start it zeroed but
 * for the label. */
typedef struct {
    const char *label; /* or NULL */
    text_list texts;
} recorder;

void recorder_free(recorder *r);
/* A copy that lasts as long as the recorder. */
const char *recorder_keep(recorder *r, const char *text);

/* A row with the configuration, the machine, the versions and the date. */
row record_start(recorder *r, const device_info *info, const config *c);
void record_launch(recorder *r, row *into, const launch_info *launch);
void record_answer(row *into, const config *c, const answer *a);
void record_timings(row *into, const timings *t);
/* Also flags a row whose times are noisy, or whose device was shared. */
void record_conditions(recorder *r, row *into, const sensor_reading *reading);
/* Gives the row the status and reason of a failure, and takes its times away. */
void record_failure(recorder *r, row *into, const error *failure);

#endif
