/* Each device of a check is used by a thread of its own, so that all are loaded at once, and one that hangs
 * can be left behind. */
#ifndef BENCH_CHECK_WORKER_H
#define BENCH_CHECK_WORKER_H

#include "bench/check/soak.h"
#include "bench/devices/names.h"
#include "kernels/gpu.h"

/* Starting the driver for many cards takes several seconds. This limit, and the one for a piece, together
 * keep a report of a hang within half a minute of the duration's end. */
#define WORKER_OPENING_LIMIT_S 25.0

typedef struct worker worker;

/* gpu_look, with a time limit. */
gpu_survey worker_look_for_gpus(double deadline_s);

/* Starts to open the device. `cores` is for the CPU. */
worker *worker_open(device_address address, const gpu_survey *gpus, uint32_t cores);
/* Starts the soak, unless the device has failed. */
void worker_soak(worker *w, const soak_plan *plan);

/* Each waits for what was started, and gives the result so far. A device that does not answer has failed. */
void worker_await_opening(worker *w, double deadline_s, soak_result *result);
void worker_await_soak(worker *w, soak_result *result);

void worker_close(worker *w);

#endif
