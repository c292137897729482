/* Ctrl-C and SIGTERM ask the program to stop at the end of the piece in hand. */
#ifndef CORE_STOP_H
#define CORE_STOP_H

#include "core/error.h"

void stop_catch_signals(void);
/* Whether a signal has come. A signal handler may call it. */
bool stop_is_asked(void);
/* Fails with STATUS_STOPPED once a signal has come. */
bool stop_check(error *err);
/* Dies of the signal if one has come, which tells a shell's loop to stop too. Later ones end the program at
 * once. */
void stop_obey(void);

/* A launch that never ends cannot be cancelled, and the CUDA runtime would wait for it as the program exits.
 * Whoever gives up on one says so, and main then skips the exit handlers. */
void stop_note_stuck_card(void);
bool stop_card_is_stuck(void);

#endif
