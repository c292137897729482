/* The same value, but the compiler no longer knows where it came from. It costs no instruction. */
PIBENCH_INLINE uint32_t pibench_opaque(uint32_t value) {
    asm("" : "+r"(value));
    return value;
}
