/* Measures and verifies configurations, and makes their rows. docs/measuring.md describes the method. */
#ifndef BENCH_MEASURE_METER_H
#define BENCH_MEASURE_METER_H

#include "bench/measure/audit.h"
#include "bench/measure/record.h"

/* Remembers which devices are warm or shared, and each job's first answer. It owns its rows' texts. */
typedef struct meter meter;

/* `label` may be NULL. */
meter *meter_open(const char *label, console *notices);
void meter_close(meter *m);

/* How much trouble one configuration is worth. */
typedef struct {
    double cap_s;      /* for the samples */
    double once_s;     /* a job that takes longer is timed once */
    double deadline_s; /* if not 0, measuring fails with STATUS_OUT_OF_TIME rather than run well past it */
    bool verify_every_stream;
    bool energy;
} effort;

/* For a configuration that is not one of many in a budget. */
effort effort_default(const device_info *info, bool verify_every_stream);
/* How long measuring takes for a job of this length, when its samples are steady. */
double effort_cost_s(const device_info *info, const effort *e, double job_s);

/* Always makes a row. On failure the row has the status and the reason too. */
bool meter_measure(meter *m, backend *b, const config *c, const effort *e, row *made, error *err);
/* The whole job's rate on its first `points` points or so, in streams as long as the job's allow. */
bool meter_rate_of_part(backend *b, const config *c, uint64_t points, double *points_per_s, error *err);
/* Holds later answers to the same job to that of an ok row from an earlier run. */
void meter_remember(meter *m, const job *j, const row *earlier);

/* The parts of meter_measure, for those who time a job by themselves. */

/* Keeps the device busy for so long, unless it has just been. */
bool meter_warm_up(meter *m, driver *d, double seconds, error *err);
void meter_note_busy(meter *m, const backend *b);
/* Runs the driver's job once more, and verifies it. */
bool meter_verify(meter *m, driver *d, bool every_stream, error *err);
/* Reads the sensors, and gives a notice the first time that the device is found shared. */
sensor_reading meter_read_conditions(meter *m, backend *b);

recorder *meter_recorder(meter *m);
/* The CPU on which streams are replayed. */
backend *meter_cpu(const meter *m);

#endif
