/* A sampler's sums are right, and verification tells a healthy device from a faulty one. */
#include "tests/support/samplers.h"

#include "bench/measure/audit.h"
#include "bench/measure/comparison.h"
#include "cpu/cpu.h"

#include <float.h>

static double exact_total(const double *values, size_t count) {
    exact_sum sum = {0};
    for (size_t i = 0; i < count; i++) exact_sum_add(&sum, values[i]);
    return exact_sum_value(&sum);
}
#define assert_total(wanted, ...)                                                                            \
    assert_near(exact_total((double[]){__VA_ARGS__}, COUNT_OF(((double[]){__VA_ARGS__}))), wanted, 0)

TEST(an_exact_sum_loses_nothing) {
    assert_total(0, 0, -0.0);
    assert_total(1, 1e308, 1, -1e308);
    assert_total(-DBL_TRUE_MIN, DBL_MAX, DBL_MAX, -DBL_TRUE_MIN, -DBL_MAX, -DBL_MAX);
    assert_total(DBL_MAX, DBL_MAX);
    assert_total(-0x1p-55, 0.3, -0.1, -0.2);
    assert_total(1 + DBL_EPSILON, 1, DBL_EPSILON / 2, DBL_EPSILON / 2);
}

static double random_double(uint64_t *random) {
    const double size = ldexp((double)pick(random, UINT64_C(1) << 53), (int)pick(random, 2040) - 1074);
    return pick(random, 2) ? size : -size;
}

/* Terms of every size go into one part, and their opposites into another, so only the odd one out is left. */
TEST(an_exact_sum_is_the_same_in_any_order) {
    uint64_t random = 1;
    for (int trial = 0; trial < 500; trial++) {
        exact_sum parts[4] = {0}, whole = {0};
        const double odd_one = random_double(&random);
        exact_sum_add(&parts[0], odd_one);
        for (int i = 0; i < 50; i++) {
            const double term = random_double(&random);
            exact_sum_add(&parts[pick(&random, COUNT_OF(parts))], term);
            exact_sum_add(&parts[pick(&random, COUNT_OF(parts))], -term);
        }
        for (size_t i = 0; i < COUNT_OF(parts); i++) exact_sum_merge(&whole, &parts[i]);
        assert_near(exact_sum_value(&whole), odd_one, 0);
    }
}

/* Its samples are a million, or an eighth to either side, which is float's second last place. */
static void small_spread_on_a_large_mean(const char *device) {
    backend *b = open_or_skip(device);
    const uint64_t points = b->info.gpu ? 100000000000 : 40000000;
    for (precision_id precision = 0; precision < PRECISION_COUNT; precision++) {
        job j = job_default(pair_of(RNG_XORWOW, precision), 1, points);
        j.sampler = fixture("large_mean");
        if (!b->info.gpu) j.grid = j.block = 1; /* so that one stream passes 2^24 samples */
        const answer given = answer_in_slices(b, &(config){j, KERNEL_TUNED}, 0);
        const double std_error = 0.125 * sqrt(0.5 / (double)points);
        assert_near(given.std_error, std_error, 1e-3 * std_error);
        assert_near(given.estimate, 1e6, 5 * std_error);
    }
    b->close(b);
}
TEST(small_spread_on_a_large_mean_on_the_cpu) { small_spread_on_a_large_mean("cpu"); }
TEST(small_spread_on_a_large_mean_on_the_gpu) { small_spread_on_a_large_mean("gpu"); }

TEST(a_peak_that_the_trial_missed_is_still_summed) {
    backend *cpu = cpu_open(2);
    const job j = {
        .seed = DEFAULT_SEED, .grid = 1, .block = 32, .points = 400000, .sampler = fixture("peak")};
    const answer given = answer_in_slices(cpu, &(config){j, KERNEL_TUNED}, 0);
    /* One sample outweighs all the others, so the error is as large as the estimate. */
    assert_true(given.estimate > 1e-25);
    assert_near(given.std_error, given.estimate, 1e-3 * given.estimate);
    cpu->close(cpu);
}

static size_t count_false_alarms(backend *b, backend *cpu, config c) {
    enum { SEEDS = 100 };
    size_t alarms = 0;
    for (c.job.seed = 1; c.job.seed <= SEEDS; c.job.seed++) {
        error err = {0};
        driver d;
        piece_result sum;
        if (driver_start(&d, b, &c, &err) && audit_job(&(audit){cpu}, &d, &sum, &err)) continue;
        alarms++;
        print_config(b, &c);
        puts(err.message);
    }
    return alarms;
}

/* On the CPU, the generic instruction set has no FMA, and so rounds otherwise than the replay. */
static void healthy_samplers_pass(const char *device) {
    static const char *const names[] = {"chaotic", "heavy_tailed", "constant", "rare"};
    backend *b = open_or_skip(device), *cpu = cpu_open(1);
    const size_t variants = b->info.gpu ? 4 : 2;
    config cases[COUNT_OF(names) * 4];
    compile_list list = {0};
    for (size_t i = 0; i < COUNT_OF(names) * variants; i++) {
        const size_t variant = i % variants;
        const job j = {.rng = (rng_id)(i % RNG_COUNT),
                       .precision = variant == 1 ? PRECISION_DOUBLE : PRECISION_FLOAT,
                       .seed = 1,
                       .grid = 4,
                       .block = 64,
                       .points = 10007,
                       .sampler = fixture(names[i / variants]),
                       .math = variant == 2 ? MATH_FAST : MATH_DEFAULT};
        cases[i] = (config){j, variant == 3 ? KERNEL_CURAND : KERNEL_TUNED, ISA_GENERIC, .threads = 1};
        compile_list_add_with_replay(&list, b, &cases[i], cpu, false);
    }
    compile_all(&list);
    size_t alarms = 0;
    for (size_t i = 0; i < COUNT_OF(names) * variants; i++) alarms += count_false_alarms(b, cpu, cases[i]);
    assert_int_equal(alarms, 0);
    b->close(b);
    cpu->close(cpu);
}
TEST(healthy_samplers_are_never_called_wrong_on_the_cpu) { healthy_samplers_pass("cpu"); }
TEST(healthy_samplers_are_never_called_wrong_on_the_gpu) { healthy_samplers_pass("gpu"); }

static verified_id level_of(const user_sampler *s) {
    return s->facts.profiles[PRECISION_FLOAT].verified[MATH_DEFAULT];
}

TEST(the_level_follows_from_the_sampler_alone) {
    assert_int_equal(level_of(fixture("constant")), VERIFIED_EXACT);
    assert_int_equal(level_of(fixture("rare")), VERIFIED_ROUNDING);
    assert_int_equal(level_of(fixture("chaotic")), VERIFIED_STATISTICAL);
}

/* The status of a device whose streams' sums are off by `shift`, in the first `faulty` of 192. */
static status_code verdict_on(verified_id level, int faulty, double shift) {
    const sampler_profile profile = {.scale = 1, .spread = 1, .flip_share = 0.01};
    comparison c = {&profile, PRECISION_FLOAT, level};
    const stream_record before = {0}, replay = {.sum = 1, .squares = SAMPLES_IN_COMPARISON};
    for (int stream = 0; stream < 192; stream++) {
        stream_record device = replay;
        if (stream < faulty) device.sum += shift;
        comparison_add(&c, (uint64_t)stream, SAMPLES_IN_COMPARISON, &before, &device, &replay);
    }
    error err = {0};
    comparison_judge(&c, &err);
    return err.status;
}

TEST(a_device_that_misses_its_level_is_wrong) {
    assert_int_equal(verdict_on(VERIFIED_EXACT, 0, 0), STATUS_OK);
    assert_int_equal(verdict_on(VERIFIED_EXACT, 1, DBL_EPSILON), STATUS_WRONG);
    assert_int_equal(verdict_on(VERIFIED_ROUNDING, 192, 1e-4), STATUS_OK);
    assert_int_equal(verdict_on(VERIFIED_ROUNDING, 3, 1), STATUS_OK);
    assert_int_equal(verdict_on(VERIFIED_ROUNDING, 32, 1), STATUS_WRONG);
    assert_int_equal(verdict_on(VERIFIED_STATISTICAL, 10, 1), STATUS_OK);
    assert_int_equal(verdict_on(VERIFIED_STATISTICAL, 64, -1), STATUS_WRONG);
}

RUN_TESTS(T(an_exact_sum_loses_nothing), T(an_exact_sum_is_the_same_in_any_order),
          T(small_spread_on_a_large_mean_on_the_cpu), T(small_spread_on_a_large_mean_on_the_gpu),
          T(healthy_samplers_are_never_called_wrong_on_the_cpu),
          T(healthy_samplers_are_never_called_wrong_on_the_gpu),
          T(a_peak_that_the_trial_missed_is_still_summed), T(the_level_follows_from_the_sampler_alone),
          T(a_device_that_misses_its_level_is_wrong))
