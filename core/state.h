/* One shape for every generator's state and jumps. Each generator's header says what a state's words mean. */
#ifndef CORE_STATE_H
#define CORE_STATE_H

#include "core/portable.h"

enum { STATE_WORDS = 6 };

typedef struct {
    uint32_t w[STATE_WORDS];
} rng_state;

/* What takes a state many steps at once. include/pibench/curand.cuh says what the words mean. */
typedef struct {
    uint32_t w[STATE_WORDS];
} rng_jump;

#endif
