/* An odd number of normals. */
real sample(rng *r) {
    real x = 0;
    for (int i = 0; i < 7; i++) x += fabs(normal(r)) / (i + 1);
    return x * x;
}
