/* What pibench calls: pibench_run_streams on the user's sampler, and on the test of the draws. */
static real pibench_sample(rng *r);

#define PIBENCH_ENTRY __attribute__((visibility("default"), flatten))
PIBENCH_ENTRY void pibench_run(const sampler_args *args) { pibench_run_streams(args, pibench_sample); }
PIBENCH_ENTRY void pibench_run_test(const sampler_args *args) {
    pibench_run_streams(args, pibench_test_draws);
}
