/* Draws a varying number of values of every kind, and adds to each, which a compiler would like to fuse. */
real sample(rng *r) {
    real value = (real)1.5 + normal(r);
    for (uint32_t left = bits(r) >> 29; left; left--) {
        const real draw = left % 3 ? uniform(r) : normal(r);
        value = value * (real)0.7 + draw;
    }
    return value;
}
