/* pibench's own sampler, which checks the draws apart from a user's arithmetic. It mixes the calls so that
 * words and spare normals carry over in every way, and it branches on integers alone. */
PIBENCH_INLINE real pibench_test_draws(rng *r) {
    const uint32_t choice = bits(r);
    real value = (real)(choice >> 24) / 256;
    if (choice & 1) value += uniform(r);
    if (choice & 6) value += normal(r);
    return value;
}
