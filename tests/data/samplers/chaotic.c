/* Each turn doubles an error, so after sixty not one digit is left, even in double. */
real sample(rng *r) {
    real x = sin(normal(r));
    for (int turn = 0; turn < 64; turn++) x = 1 - (real)1.99 * x * x;
    return x;
}
