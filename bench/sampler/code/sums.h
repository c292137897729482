/* A stream adds up its samples' deviations from a centre, and their squares, in the order of the samples. */
typedef struct {
    real scale, offset; /* a deviation is sample x scale + offset */
    double sum, squares;
    float run_sum, run_squares;
} pibench_sums;

PIBENCH_INLINE pibench_sums pibench_load_sums(const stream_record *record, const sampler_args *args) {
    const pibench_sums sums = {(real)args->scale, (real)(-args->centre * args->scale),
                               record->sum,       record->squares,
                               record->run_sum,   record->run_squares};
    return sums;
}

PIBENCH_INLINE void pibench_add(pibench_sums *sums, real value) {
#if PIBENCH_FLAT
    /* Nearly every sample is the centre, and the rest may be of any size. */
    if (value == -sums->offset) return;
    const double deviation = (double)value + (double)sums->offset;
    sums->sum += deviation;
    sums->squares = fma(deviation, deviation, sums->squares);
#elif PIBENCH_DOUBLE
    const double deviation = fma(value, sums->scale, sums->offset);
    sums->sum += deviation;
    sums->squares = fma(deviation, deviation, sums->squares);
#else
    const float deviation = fmaf(value, sums->scale, sums->offset);
    sums->run_sum += deviation;
    sums->run_squares = fmaf(deviation, deviation, sums->run_squares);
#endif
}

/* After every SAMPLES_IN_RUN samples, counted from the stream's first. */
PIBENCH_INLINE void pibench_end_run(pibench_sums *sums) {
#if !PIBENCH_FLAT && !PIBENCH_DOUBLE
    sums->sum += (double)sums->run_sum;
    sums->squares += (double)sums->run_squares;
    sums->run_sum = 0;
    sums->run_squares = 0;
#endif
}

PIBENCH_INLINE void pibench_save_sums(const pibench_sums *sums, uint32_t drawn, stream_record *record) {
    record->sum = sums->sum;
    record->squares = sums->squares;
    record->run_sum = sums->run_sum;
    record->run_squares = sums->run_squares;
    record->drawn = drawn;
}
