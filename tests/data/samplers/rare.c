/* It is 0 in all but three samples of 100,000. */
real sample(rng *r) { return fmax(exp(normal(r)) - 55, 0); }
