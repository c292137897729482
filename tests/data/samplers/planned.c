/* Always the same calls, of every kind and with an odd number of normals, and functions that libmvec has. */
real sample(rng *r) {
    real value = (real)(bits(r) >> 28);
    for (int i = 0; i < 3; i++) {
        value += exp(normal(r) / 4);
        value += sin(value / 8) * log(uniform(r));
    }
    return value;
}
