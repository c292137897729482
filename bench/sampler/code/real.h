/* The sampler's floating-point type. */
#if PIBENCH_DOUBLE
typedef double real;
#else
typedef float real;
#endif

#ifdef __CUDACC__
#define PIBENCH_INLINE static __device__ __forceinline__
#else
#define PIBENCH_INLINE static inline __attribute__((always_inline))
#endif
