/* The mean is a million, and the variance is 1/128. */
real sample(rng *r) {
    const uint32_t word = bits(r);
    const int steps = (int)(word >> 31) - (int)(word >> 30 & 1);
    return 1000000 + (real)0.125 * steps;
}
