/* The screen of core/screen.h, over one chunk of a thread's points. */
#pragma once

#include "core/screen.h"
#include "kernels/thread.cuh"

/* Packed takes the sign and top exponent bits of two margins into one word, which moves most of the
 * bookkeeping off the integer pipe and widens the band to the next power of four. Special sends the
 * conversions to the special-function pipe, which serves those with directed rounding. */
template <bool Packed, bool Special> class Screen {
    const float band;
    uint32_t closest = ~0u; /* the smallest margin, as bits: negative ones compare as large */

    static DEVICE float rough(uint32_t word) {
        return Special ? __uint2float_ru(word) : __uint2float_rn(word);
    }
    DEVICE uint32_t margin(const uint32_t *point) const {
        const float x = rough(point[0]), y = rough(point[1]);
        return __float_as_uint(fmaf(-x, x, fmaf(-y, y, 0x1p64f * (1 + band))));
    }
    /* From the lowest byte: a's sign eight times, a's top byte, and the same of b. */
    static DEVICE uint32_t pack(uint32_t a, uint32_t b) {
        uint32_t packed;
        asm("prmt.b32 %0, %1, %2, 0x7f3b;" : "=r"(packed) : "r"(a), "r"(b));
        return packed;
    }
    DEVICE void count_signs(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
        misses += (a >> 31) + (b >> 31);
        misses += (c >> 31) + (d >> 31);
    }

  public:
    uint32_t misses = 0;
    DEVICE explicit Screen(float band) : band(band) {}

    /* Four points: x, y, x, y and so on. */
    DEVICE void test(const uint32_t (&words)[8]) {
        const uint32_t a = margin(words), b = margin(words + 2);
        const uint32_t c = margin(words + 4), d = margin(words + 6);
        if constexpr (Packed) {
            const uint32_t p = pack(a, b), q = pack(c, d);
            closest = __vimin3_u16x2(closest, p, q);
#if defined __CUDA_ARCH__ && __CUDA_ARCH__ < 610
            count_signs(a, b, c, d); /* these cards have no dot product */
#else
            constexpr int signs = 0x00ff00ff; /* a sign byte is 0 or -1, and is weighted by -1 */
            misses = __dp4a((int)q, signs, __dp4a((int)p, signs, (int)misses));
#endif
        } else {
            closest = __vimin3_u32(__vimin3_u32(closest, a, b), c, d);
            count_signs(a, b, c, d);
        }
    }

    DEVICE bool sure() const {
        const uint32_t doubtful = __float_as_uint(0x1p65f * band);
        return Packed ? min(closest >> 24, closest >> 8 & 255) > doubtful >> 24 : closest > doubtful;
    }
};
