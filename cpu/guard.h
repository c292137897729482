/* Runs a user's code on the calling thread, and survives its crashing or never ending. */
#ifndef CPU_GUARD_H
#define CPU_GUARD_H

#include "core/error.h"

#include <stdint.h>

/* It changes `heartbeat` after each sample. It may be left at any instruction, so it holds no lock and
 * allocates nothing. */
typedef void guarded_work(void *data, volatile uint64_t *heartbeat);

/* Fails if the work crashes, if it computes for `timeout_s` with no heartbeat, or at once on Ctrl-C. */
bool guard_run(guarded_work *work, void *data, double timeout_s, error *err);

#endif
