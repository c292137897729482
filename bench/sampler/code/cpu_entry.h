/* This follows the user's text, whose macros may take any name that has no prefix. */
static __attribute__((__flatten__)) real pibench_sample(rng *pibench_rng) {
#if PIBENCH_IN_STEPS
    path pibench_path;
    real pibench_value = 0;
    start(&pibench_path, pibench_rng);
    while (!step(&pibench_path, pibench_rng, &pibench_value)) continue;
    return pibench_value;
#else
    return sample(pibench_rng);
#endif
}
