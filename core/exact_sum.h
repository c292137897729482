/* A sum of doubles with no rounding, which is therefore the same in any order. */
#ifndef CORE_EXACT_SUM_H
#define CORE_EXACT_SUM_H

#include "core/portable.h"

/* A double is a 53-bit integer shifted by up to 2045 bits, and 2^51 streams add 51 bits more. */
enum { EXACT_LIMB_BITS = 32, EXACT_LIMBS = 68 };

/* The sum of limbs[i] x 2^(32 i - 1074). Start it zeroed. It takes 2^31 terms between two merges. */
typedef struct {
    int64_t limbs[EXACT_LIMBS];
} exact_sum;

/* A finite double as sign x magnitude x 2^(shift - 1074). */
typedef struct {
    int sign;
    uint64_t magnitude;
    uint32_t shift;
} exact_term;

INLINE exact_term exact_term_of_bits(uint64_t bits) {
    const uint64_t hidden_bit = (uint64_t)1 << 52;
    const uint32_t exponent = (uint32_t)(bits >> 52) & 0x7ff;
    const uint64_t fraction = bits & (hidden_bit - 1);
    const exact_term term = {bits >> 63 ? -1 : 1, exponent ? hidden_bit | fraction : fraction,
                             exponent ? exponent - 1 : 0};
    return term;
}

/* The 64 bits of the term's size that start at bit `place`. */
INLINE uint64_t exact_term_bits_from(exact_term term, uint32_t place) {
    if (place >= term.shift) return place - term.shift < 64 ? term.magnitude >> (place - term.shift) : 0;
    return term.shift - place < 64 ? term.magnitude << (term.shift - place) : 0;
}

/* `value` is finite. */
void exact_sum_add(exact_sum *sum, double value);
void exact_sum_merge(exact_sum *sum, const exact_sum *other);
/* Rounded to a double. */
double exact_sum_value(const exact_sum *sum);

#endif
