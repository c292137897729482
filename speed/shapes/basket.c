/* The worst of 20 assets, which takes many registers. */
real sample(rng *r) {
    real s[20];
    for (int i = 0; i < 20; i++) s[i] = 0;
    for (int t = 0; t < 6; t++) {
        const real market = normal(r);
        for (int i = 0; i < 20; i++) s[i] += (real)0.05 * market + (real)0.04 * normal(r) - (real)0.1 * s[i];
    }
    real worst = s[0];
    for (int i = 1; i < 20; i++) worst = fmin(worst, s[i]);
    return exp(worst);
}
