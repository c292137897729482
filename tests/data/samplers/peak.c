/* A narrow peak in 8 dimensions. Nearly every sample is below 1e-40. */
real sample(rng *r) {
    real squares = 0;
    for (int i = 0; i < 8; i++) {
        const real d = uniform(r) - (real)0.5;
        squares += d * d;
    }
    return exp(-2000 * squares);
}
