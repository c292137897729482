/* It looks as if every sample drew the same, but one in 16,384 draws a word and a normal more. */
real sample(rng *r) {
    real value = normal(r);
    if (bits(r) >> 18 != 77) return value;
    value += uniform(r);
    return value + normal(r);
}
