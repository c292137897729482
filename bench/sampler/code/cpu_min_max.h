/* The library's fmin and fmax are calls. These treat NaN as they do. */
PIBENCH_INLINE real pibench_fmin(real a, real b) {
    const real least = b < a ? b : a;
    return a != a ? b : least;
}
PIBENCH_INLINE real pibench_fmax(real a, real b) {
    const real most = b > a ? b : a;
    return a != a ? b : most;
}
