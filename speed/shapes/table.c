/* Look-ups in a table. */
static const real pay[16] = {3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7, 9, 3};
real sample(rng *r) {
    const real a = pay[bits(r) & 15];
    const real b = pay[bits(r) >> 28];
    return a * uniform(r) + b;
}
