/* From none to about a thousand draws, so some samples outrun a batch of words several times. */
real sample(rng *r) {
    real value = 0;
    for (uint32_t left = bits(r) >> 22; left; left--) value += left % 5 ? normal(r) : uniform(r);
    return value;
}
