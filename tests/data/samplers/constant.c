real sample(rng *r) { return (real)0.1; }
