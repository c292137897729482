/* Two normals from two uniforms, as cuRAND makes them on the host. The angle is in radians for float, and in
 * half turns for double. */
PIBENCH_INLINE void pibench_box_muller(real u, real angle, real *first, real *second) {
    real sine, cosine;
#if PIBENCH_DOUBLE
    const real radius = sqrt(-2 * log(u));
    sincos(angle * M_PI, &sine, &cosine);
#else
    const real radius = sqrtf(-2 * logf(u));
    sincosf(angle, &sine, &cosine);
#endif
    *first = pibench_product(radius, sine);
    *second = pibench_product(radius, cosine);
}
