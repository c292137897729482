/* A ratio of normals follows Cauchy's law, which has no mean. */
real sample(rng *r) {
    const real above = normal(r), below = normal(r);
    return above / (fabs(below) + (real)1e-12);
}
