/* pibench check: soaks every device at once, and gives each a verdict. docs/clusters.md describes it. */
#ifndef BENCH_CHECK_CHECK_H
#define BENCH_CHECK_CHECK_H

#include "bench/check/fleet.h"
#include "bench/check/verdict.h"
#include "bench/results/writer.h"
#include "bench/text/console.h"

typedef struct {
    const text_list *devices; /* with none, every GPU */
    const text_list *against; /* results of healthy devices */
    ranks *ranks;             /* NULL without MPI */
    const char *label;
    uint64_t points; /* 0 for the jobs of every preset's core, so that any results file can judge */
    uint64_t seed, expected_devices;
    double duration_s, tolerance;
} check_request;

/* Start it zeroed, and free it whatever the outcome. */
typedef struct {
    check_request request;
    fleet fleet;
    dataset given, built_in;
    soak_plan for_cpu, for_gpu;
    recorder recorder;
    verdict *verdicts; /* one for each of the fleet's devices */
} checkup;

/* Opens the devices, and refuses bad input. */
bool check_prepare(checkup *c, const check_request *request, error *err);
/* Fails only if there are no verdicts. */
bool check_run(checkup *c, console *notices, error *err);
bool check_write_rows(const checkup *c, writer *out, error *err);
/* Names every fault. The gravest is the error, and the rest are notices. */
bool check_conclude(const checkup *c, console *notices, error *err);
void check_free(checkup *c);

#endif
