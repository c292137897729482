/* The test of the draws, through the same loop as the sampler. */
struct pibench_test_model {
    static constexpr uint32_t pibench_group = PIBENCH_GROUP > 1 ? 2 : 1;
    struct pibench_path {};
    PIBENCH_INLINE real pibench_sample(rng *r) { return pibench_test_draws(r); }
    PIBENCH_INLINE void pibench_start(pibench_path *, rng *) {}
    PIBENCH_INLINE bool pibench_step(pibench_path *, rng *r, real *value) {
        *value = pibench_test_draws(r);
        return true;
    }
};

extern "C" __global__ void __launch_bounds__(1024) pibench_run_test(const sampler_args args) {
    pibench_run_stream<pibench_test_model>(args);
}
