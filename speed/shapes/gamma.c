/* Gamma(2.5) by Marsaglia and Tsang's rejection method. */
real sample(rng *r) {
    const real d = (real)2.5 - (real)1 / 3, c = 1 / sqrt(9 * d);
    for (;;) {
        const real x = normal(r), t = 1 + c * x, v = t * t * t;
        if (v <= 0) continue;
        if (log(uniform(r)) < x * x / 2 + d - d * v + d * log(v)) return d * v;
    }
}
