/* Simulated cards, which let the real host code run with no GPU. The environment sets the scene:
 *
 *   FAKE_CARDS       how many (1)
 *   FAKE_NAME        their name (Fake card)
 *   FAKE_MULTIPROCESSORS  how many each says that it has (4)
 *   FAKE_ARCHITECTURE  theirs, as CUDA_ARCH takes it (90)
 *   FAKE_SERIAL      the first card's number in its UUID, to tell one machine's cards from another's (0)
 *   FAKE_DRIVER      the CUDA version that the driver serves (the toolkit's)
 *   FAKE_SLOW        a card that is slower, or "all"
 *   FAKE_SLOW_PAIRS  a bit for each pair in which it is (all)
 *   FAKE_SLOW_BY     the percentage that its time is longer by (25)
 *   FAKE_WRONG       a card that miscounts its 30th launch
 *   FAKE_BUG         in every sampler's kernel: shared-stream, dropped-warp, wrong-jump or lost-spare
 *   FAKE_LOST_UPLOAD if 1, nothing that is copied to a card arrives
 *   FAKE_LOCKSTEP    if 1, a card's 20th launch waits until every card has come that far
 *   FAKE_FAULT       "FUNCTION CODE CALLS CARD": the function fails with the code after so many calls, or
 *                    with a code of -1, never returns */
#ifndef TESTS_FAKE_CARD_H
#define TESTS_FAKE_CARD_H

#include "core/backend.h"

enum { FAKE_MULTIPROCESSORS = 4, FAKE_MOST_CARDS = 8 };

int fake_setting(const char *name, int otherwise);
/* The calling thread's. */
int fake_current_card(void);

/* Runs a kernel on the CPU, from its arguments alone. Returns the milliseconds that a card would have taken.
 */
double fake_launch(const void *kernel, uint32_t grid, uint32_t block, const void *args);
bool fake_needs_many_registers(const void *kernel);

#endif
