/* Mixed calls, of which one is made only at times. */
real sample(rng *r) {
    real x = 0;
    for (int t = 0; t < 21; t++) {
        x += (real)0.05 * normal(r);
        const real jump = uniform(r);
        x += jump < (real)0.1 ? ((bits(r) & 1) ? (real)0.2 : (real)-0.2) : 0;
    }
    return exp(x);
}
