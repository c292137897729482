/* Measures a plan into a results file, within a budget. */
#ifndef BENCH_SWEEP_SWEEP_H
#define BENCH_SWEEP_SWEEP_H

#include "bench/jobs/plan.h"
#include "bench/measure/meter.h"
#include "bench/results/writer.h"
#include "bench/sweep/resume.h"

typedef struct {
    const device_list *devices;
    const plan *plan; /* shuffled */
    const finished_rows *finished;
    bool verify_every_stream;
    double deadline_s; /* may be infinite */
} sweep_request;

/* Measures what is not finished. It goes on past skipped and wrong rows, and then fails for the latter, or
 * for a device that has no ok row. */
bool sweep_run(const sweep_request *request, meter *m, writer *out, console *notices, error *err);

/* Estimates its time with no budget, from a short trial of each kernel. */
bool sweep_estimate_s(const sweep_request *request, double *seconds, error *err);

#endif
