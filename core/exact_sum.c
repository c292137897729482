#include "core/exact_sum.h"

#include <math.h>
#include <string.h>

enum {
    LIMBS_IN_TERM = 3,     /* 53 bits, at any offset within a limb */
    LIMBS_IN_VALUE = 3,    /* the leading ones, which hold at least 65 bits */
    LEAST_EXPONENT = -1074 /* of the smallest double */
};

void exact_sum_add(exact_sum *sum, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    const exact_term term = exact_term_of_bits(bits);
    const uint32_t first = term.shift / EXACT_LIMB_BITS;
    for (uint32_t i = first; i < first + LIMBS_IN_TERM; i++) {
        const uint32_t digit = (uint32_t)exact_term_bits_from(term, i * EXACT_LIMB_BITS);
        sum->limbs[i] += term.sign * (int64_t)digit;
    }
}

/* Brings every limb but the last into [0, 2^32). The last then has the sum's sign. */
static void carry(exact_sum *sum) {
    for (int i = 0; i + 1 < EXACT_LIMBS; i++) {
        sum->limbs[i + 1] += sum->limbs[i] >> EXACT_LIMB_BITS;
        sum->limbs[i] = (uint32_t)sum->limbs[i];
    }
}

void exact_sum_merge(exact_sum *sum, const exact_sum *other) {
    for (int i = 0; i < EXACT_LIMBS; i++) sum->limbs[i] += other->limbs[i];
    carry(sum);
}

double exact_sum_value(const exact_sum *sum) {
    exact_sum size = *sum;
    carry(&size);
    const bool negative = size.limbs[EXACT_LIMBS - 1] < 0;
    if (negative) {
        for (int i = 0; i < EXACT_LIMBS; i++) size.limbs[i] = -size.limbs[i];
        carry(&size);
    }
    int top = EXACT_LIMBS - 1;
    while (top >= LIMBS_IN_VALUE && !size.limbs[top]) top--;
    const int lowest = top + 1 - LIMBS_IN_VALUE;
    unsigned __int128 leading = 0;
    for (int i = top; i >= lowest; i--) leading = (leading << EXACT_LIMB_BITS) + (uint64_t)size.limbs[i];
    const double value = ldexp((double)leading, lowest * EXACT_LIMB_BITS + LEAST_EXPONENT);
    return negative ? -value : value;
}
