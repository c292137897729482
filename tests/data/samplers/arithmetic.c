/* Only arithmetic and uniform. */
real sample(rng *r) {
    const real x = uniform(r), y = uniform(r);
    return (x * x + (real)0.3 * y) / (1 + x * y);
}
