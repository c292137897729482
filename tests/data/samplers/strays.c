/* Most samples draw bits, a normal and a uniform. The rest draw fewer, more, or in another order. */
real sample(rng *r) {
    const uint32_t choice = bits(r) >> 23;
    if (choice == 0) return 1;
    if (choice == 1) {
        const real u = uniform(r);
        return u * normal(r);
    }
    real value = exp(normal(r) / 4);
    if (choice == 2)
        while (normal(r) < 1) value += 1;
    return value + uniform(r);
}
