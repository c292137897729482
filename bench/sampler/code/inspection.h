/* For a look at the sampler's own code, the draws are only declared. */
typedef struct pibench_rng rng;
uint32_t bits(rng *r);
real uniform(rng *r);
real normal(rng *r);

static real pibench_sample(rng *r);
real (*const pibench_keep)(rng *) = pibench_sample;
