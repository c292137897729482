/* This follows the user's text, whose macros may take any name that has no prefix. */
struct pibench_model {
    static constexpr uint32_t pibench_group = PIBENCH_GROUP;
#if PIBENCH_IN_STEPS
    typedef path pibench_path;
    PIBENCH_INLINE void pibench_start(path *pibench_p, rng *pibench_r) { start(pibench_p, pibench_r); }
    PIBENCH_INLINE bool pibench_step(path *pibench_p, rng *pibench_r, real *pibench_value) {
        return step(pibench_p, pibench_r, pibench_value);
    }
#else
    PIBENCH_INLINE real pibench_sample(rng *pibench_r) { return sample(pibench_r); }
#endif
};

extern "C" __global__ void pibench_run(const sampler_args pibench_args) {
    pibench_run_stream<pibench_model>(pibench_args);
}
