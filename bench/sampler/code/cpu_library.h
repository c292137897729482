/* The standard headers that a sampler may use. Its own includes of them are then not needed. */
#define _GNU_SOURCE
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* C's abs would cut a real down to an integer, where the GPU's does not. */
#define abs(x) _Generic((x), float : fabsf, double : fabs, long : __builtin_labs, default : __builtin_abs)(x)
