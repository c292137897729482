/* Ctrl-C and SIGTERM ask the program to stop at the end of the piece in hand. */
#ifndef BENCH_MEASURE_STOP_H
#define BENCH_MEASURE_STOP_H

#include "core/error.h"

void stop_catch_signals(void);
/* Dies of the signal if one has come, which tells a shell's loop to stop too. Later ones end the program at
 * once. */
void stop_obey(void);
/* Fails with STATUS_STOPPED once a signal has come. */
bool stop_check(error *err);

#endif
