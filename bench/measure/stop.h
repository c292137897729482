/* Ctrl-C and SIGTERM ask the program to stop at the end of the piece in hand. */
#ifndef BENCH_MEASURE_STOP_H
#define BENCH_MEASURE_STOP_H

#include "core/error.h"

void stop_catch_signals(void);
/* The signal that came, or 0. */
int stop_signal(void);
/* Fails with STATUS_STOPPED once a signal has come. */
bool stop_check(error *err);

#endif
