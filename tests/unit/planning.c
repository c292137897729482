/* Numbers, axes, plans, and what the host allows. */
#include "tests/support/unit.h"

#include "bench/jobs/plan.h"
#include "bench/text/file.h"
#include "bench/text/number.h"
#include "bench/text/text.h"
#include "cpu/host.h"

TEST(numbers_are_read_exactly) {
    static const struct {
        const char *text;
        uint64_t value;
    } cases[] = {{"1e9", 1000000000},
                 {"2^32", UINT64_C(1) << 32},
                 {"512M", 512000000},
                 {"0x2a", 42},
                 {"2.5k", 2500},
                 {"010", 10},
                 {"9007199254740993", 9007199254740993},
                 {"1.8446744073709551615e19", UINT64_MAX},
                 {"1500e-2", 15}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint64_t value;
        assert_null(number_parse(cases[i].text, &value));
        assert_int_equal(value, cases[i].value);
    }
}

TEST(bad_numbers_say_why) {
    static const char *const cases[][2] = {{"", "not a number"},
                                           {"12x", "not a number"},
                                           {"1e", "not a number"},
                                           {"0x", "not a number"},
                                           {"nan", "not a number"},
                                           {"-1", "negative"},
                                           {"1.5", "whole"},
                                           {"1e-1", "whole"},
                                           {"2^64", "64 bits"},
                                           {"1e20", "64 bits"},
                                           {"18446744073709551616", "64 bits"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *problem = number_parse(cases[i][0], &(uint64_t){0});
        assert_mentions(problem ? problem : "accepted", cases[i][1]);
    }
}

TEST(lists_and_ranges_expand) {
    static const uint64_t wanted[] = {7, 32, 64, 128, 64, 128, 192, 1, 2, 4};
    axis a = {0};
    assert_true(axis_parse(AXIS_GRID, "7, 32:200:x2,64:192:+64,1sm:4sm:x2", &a, &(error){0}));
    assert_int_equal(a.count, COUNT_OF(wanted));
    for (size_t i = 0; i < a.count; i++) {
        assert_int_equal(a.values[i].value, wanted[i]);
        assert_int_equal(a.values[i].per_multiprocessor, i >= 7);
    }
    free(a.values);
}

static backend card = {{"gpu:0", .gpu = true, .pi_kernels = ~KERNEL_BIT(KERNEL_SCALAR), .ranks = 1,
                        .multiprocessors = 132, .path = PATH_FP64}};
static backend processor = {{"cpu", .pi_kernels = KERNEL_BIT(KERNEL_SCALAR) | KERNEL_BIT(KERNEL_TUNED),
                             .ranks = 1, .threads = 16, .isa = ISA_GENERIC}};

static plan planned(preset_id id, const char *const *texts) {
    axis axes[AXIS_COUNT] = {{0}};
    error err = {0};
    plan p;
    for (axis_id a = 0; texts && a < AXIS_COUNT; a++)
        if (texts[a]) axis_parse(a, texts[a], &axes[a], &err);
    const subject_list pi = {(user_sampler *[]){NULL}, 1};
    plan_make(&p, &(plan_request){preset_get(id), axes, &pi, (backend *[]){&card, &processor}, 2}, &err);
    assert_string_equal(err.message, "");
    axes_free(axes);
    return p;
}

TEST(default_streams_follow_from_the_points) {
    assert_int_equal(job_default_streams(100), 100);
    assert_int_equal(job_default_streams(1000000000), 270336);
    assert_int_equal(job_default_streams(UINT64_C(1) << 62), 2162688);
}

TEST(a_block_sweep_keeps_the_work_and_the_cpu_counts_a_job_once) {
    const plan p = planned(PRESET_NONE, (const char *[AXIS_COUNT]){[AXIS_BLOCK] = "64,256,64,1024"});
    assert_int_equal(p.count, 4);
    for (size_t i = 0; i < p.count; i++) {
        assert_int_equal(p.items[i].device, i == 3);
        assert_int_equal(job_streams(&p.items[i].config.job), 270336);
        assert_int_equal(p.items[i].config.job.points, 1000000000);
    }
    free(p.items);
}

TEST(points_per_thread_and_grids_by_multiprocessor) {
    const plan p = planned(PRESET_NONE,
                           (const char *[AXIS_COUNT]){[AXIS_GRID] = "4sm", [AXIS_POINTS_PER_THREAD] = "10"});
    assert_int_equal(p.count, 2);
    assert_int_equal(p.items[1].config.job.points, 528 * 256 * 10);
    free(p.items);
}

TEST(the_standard_preset_has_1000_gpu_configurations_with_its_core_first) {
    plan p = planned(PRESET_STANDARD, NULL);
    plan_shuffle(&p);
    size_t on_gpu = 0;
    for (size_t i = 0; i < p.count; i++) {
        on_gpu += !p.items[i].device;
        if (i && p.items[i].device == p.items[i - 1].device)
            assert_true(p.items[i].tier >= p.items[i - 1].tier);
    }
    assert_true(on_gpu >= 1000);
    free(p.items);
}

TEST(the_tightest_container_quota_binds) {
    assert_near(host_quota("tests/data/cgroup/v2", "tests/data/cgroup"), 2.5, 1e-9);
    assert_near(host_quota("tests/data/cgroup/v1", "tests/data/cgroup"), 3, 1e-9);
    assert_true(isinf(host_quota("tests/data/cgroup/none", "tests/data/cgroup")));
}

RUN_TESTS(T(numbers_are_read_exactly), T(bad_numbers_say_why), T(lists_and_ranges_expand),
          T(default_streams_follow_from_the_points),
          T(a_block_sweep_keeps_the_work_and_the_cpu_counts_a_job_once),
          T(points_per_thread_and_grids_by_multiprocessor),
          T(the_standard_preset_has_1000_gpu_configurations_with_its_core_first),
          T(the_tightest_container_quota_binds))
