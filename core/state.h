/* One shape for every generator's state and jumps. Each generator's header says what the words mean. */
#ifndef CORE_STATE_H
#define CORE_STATE_H

#include "core/portable.h"

enum { STATE_WORDS = 6 };

typedef struct {
    uint32_t w[STATE_WORDS];
} rng_state;

/* A jump of n steps is x^n modulo the recurrence's characteristic polynomial: by Cayley-Hamilton, its
 * coefficients combine the next few states into the state n steps on. */
typedef struct {
    uint32_t w[STATE_WORDS];
} rng_jump;

#endif
