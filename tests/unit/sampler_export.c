/* Which generator an exported program gets. */
#include "tests/support/samplers.h"

#include "bench/tune/export.h"

/* XORWOW is the quickest and Philox the next. The estimates' standard error is 0.001. */
static void check_export(double xorwow_estimate, const char *wanted) {
    tuning jobs[RNG_COUNT];
    for (rng_id rng = 0; rng < RNG_COUNT; rng++) {
        job j = job_default(pair_of(rng, PRECISION_FLOAT), 1, 1000000);
        j.sampler = example("slab");
        row r = row_blank();
        r.sampler = "slab.c";
        r.math = "default";
        r.kernel = KERNEL_TUNED;
        r.rng = rng;
        r.precision = PRECISION_FLOAT;
        r.points = j.points;
        r.total.median = 1 + rng;
        r.estimate = rng == RNG_XORWOW ? xorwow_estimate : 0.5;
        r.std_error = 0.001;
        jobs[rng] = (tuning){.config = {j, KERNEL_TUNED}, .recommendation = r, .seconds = r.total.median};
    }
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    export_program(out, &(tuning_list){.at = jobs, .count = RNG_COUNT});
    fclose(out);
    assert_non_null(strstr(text, wanted));
    free(text);
}

TEST(the_quickest_generator_is_exported) { check_export(0.503, "with xorwow float"); }
TEST(a_generator_that_the_others_outvote_is_passed_over) { check_export(0.505, "with philox float"); }

RUN_TESTS(T(the_quickest_generator_is_exported), T(a_generator_that_the_others_outvote_is_passed_over))
