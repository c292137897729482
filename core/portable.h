/* What lets one definition serve C on the host and CUDA C++ on the device. */
#ifndef CORE_PORTABLE_H
#define CORE_PORTABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Always inlined, so that a constant generator or precision selects its code at compile time. */
#ifdef __CUDACC__
#define INLINE static __host__ __device__ __forceinline__
#else
#define INLINE static inline __attribute__((always_inline))
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

INLINE uint64_t min_u64(uint64_t a, uint64_t b) { return a < b ? a : b; }
INLINE uint64_t max_u64(uint64_t a, uint64_t b) { return a > b ? a : b; }
INLINE uint64_t clamp_u64(uint64_t x, uint64_t low, uint64_t high) { return min_u64(max_u64(x, low), high); }
INLINE int order_of(uint64_t a, uint64_t b) { return (a > b) - (a < b); }
/* The first difference between two arrays of keys. */
INLINE int order_of_keys(const uint64_t *a, const uint64_t *b, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (a[i] != b[i]) return order_of(a[i], b[i]);
    return 0;
}
INLINE uint64_t divide_up(uint64_t a, uint64_t b) { return a / b + (a % b != 0); }

#endif
