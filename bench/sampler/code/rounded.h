/* A product that is rounded on its own. Otherwise the compiler could fuse a draw with the sampler's next
 * addition in one copy of a loop and not in another, and the bits would depend on how a job was cut. */
#ifdef __CUDACC__
#if PIBENCH_DOUBLE
PIBENCH_INLINE real pibench_product(real a, real b) { return __dmul_rn(a, b); }
#else
PIBENCH_INLINE real pibench_product(real a, real b) { return __fmul_rn(a, b); }
#endif
#else
PIBENCH_INLINE real pibench_product(real a, real b) {
    real product = a * b;
#ifdef __x86_64__
    __asm__("" : "+x"(product));
#else
    __asm__("" : "+w"(product));
#endif
    return product;
}
#endif
