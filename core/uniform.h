/* How words become uniforms in (0, 1]. The products are exact, so these equal cuRAND's whether or not its
 * compiler fuses them. */
#ifndef CORE_UNIFORM_H
#define CORE_UNIFORM_H

#include "core/portable.h"

#include <math.h>

INLINE float uniform_float(uint32_t word) { return fmaf((float)word, 0x1p-32f, 0x1p-33f); }
INLINE double uniform_double(uint32_t first, uint32_t second) {
    return fma((double)(int64_t)(first ^ (uint64_t)second << 21), 0x1p-53, 0x1p-54);
}

#endif
