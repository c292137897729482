/* The CPU back end. */
#ifndef CPU_CPU_H
#define CPU_CPU_H

#include "core/backend.h"

/* `threads` is the number that a configuration gets unless it asks for another. */
backend *cpu_open(uint32_t threads);

/* How many threads asking for `wanted` gives, under OpenMP's own limit. */
uint32_t cpu_threads_granted(uint32_t wanted);

#endif
