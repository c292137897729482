/* Intervals, the stopping rule, and the ratios of comparisons. */
#include "tests/support/unit.h"

#include "bench/compare/ratio.h"
#include "bench/stats/stats.h"

static double normal(uint64_t *random) {
    double sum = -6;
    for (int i = 0; i < 12; i++) sum += ldexp((double)pick(random, 1 << 30), -30);
    return sum;
}

static interval timed(uint64_t *random, size_t count, double seconds, double noise) {
    samples s = {0};
    while (s.count < count) samples_add(&s, seconds * exp(noise * normal(random)));
    return samples_interval(&s);
}

TEST(intervals_cover_the_true_median) {
    uint64_t random = 3;
    for (size_t count = 2; count <= 25; count++) {
        int covered = 0;
        for (int i = 0; i < 1000; i++) {
            const interval t = timed(&random, count, 1, 0.1);
            covered += t.low <= 1 && t.high >= 1;
        }
        assert_in_range(covered, 920, 999);
    }
    assert_true(isnan(timed(&random, 1, 1, 0.1).low));
    assert_near(stats_two_sided_z(0.05), 1.96, 1e-3);
}

TEST(sampling_stops_when_tight_or_capped) {
    const stopping_rule rule = {6, 25, 0.01, 1};
    const samples steady = {{1, 1, 1, 1, 1, 1}, 6}, few = {{1, 1}, 2}, noisy = {{1, 2, 1, 2, 1, 2}, 6};
    assert_true(stopping_rule_met(&rule, &steady, 0));
    assert_false(stopping_rule_met(&rule, &few, 0));
    assert_false(stopping_rule_met(&rule, &noisy, 0.9));
    assert_true(stopping_rule_met(&rule, &noisy, 1));
    assert_false(stopping_rule_met(&rule, &(samples){0}, 2));
}

static row row_taking(interval time, double drift) {
    row w = row_blank();
    w.device = "gpu:0";
    w.grid = w.block = w.points = w.hits = 1;
    w.time = time;
    w.drift = drift;
    row_derive(&w);
    return w;
}

static interval ratio_between(row base, row other, bool gpu, size_t comparisons) {
    const source first = {.gpu = gpu, .drift = log(base.drift)},
                 second = {.gpu = gpu, .drift = log(other.drift)};
    return ratio_of(&(match){&base, &other}, 1, allowance_for(&first, &second, comparisons, 0));
}

TEST(intervals_widen_by_the_floor_and_by_drift) {
    const row one = row_taking((interval){1, 1, 1}, 1), slower = row_taking((interval){1.02, 1.02, 1.02}, 1);
    assert_near(ratio_between(one, slower, true, 1).median, 1 / 1.02, 1e-12);
    assert_near(ratio_between(one, one, true, 1).high, 1.01, 1e-9);
    assert_string_equal(ratio_verdict(ratio_between(one, slower, true, 1)), "slower");
    assert_string_equal(ratio_verdict(ratio_between(slower, one, true, 1)), "faster");
    assert_string_equal(ratio_verdict(ratio_between(one, slower, false, 1)), "no difference");
    assert_string_equal(ratio_verdict(ratio_between(row_taking(one.time, 1.04), slower, true, 1)),
                        "no difference");
}

TEST(a_device_that_slowed_is_not_excused_by_its_drift) {
    const row steady = row_taking((interval){1, 1, 1}, 1),
              throttled = row_taking((interval){1.4, 1.4, 1.4}, 1.4);
    assert_string_equal(ratio_verdict(ratio_between(steady, throttled, true, 1)), "slower");
    const source quiet = {0}, busy = {.drift = log(1.4), .shared = true};
    assert_true(ratio_of(&(match){&steady, &throttled}, 1, allowance_for(&quiet, &busy, 1, 0.3)).high < 1);
    assert_true(ratio_of(&(match){&steady, &throttled}, 1, allowance_for(&busy, &busy, 1, 0)).high > 1);
}

TEST(many_rows_of_one_machine_show_no_difference) {
    uint64_t random = 4;
    int false_alarms = 0;
    for (int i = 0; i < 2000; i++) {
        const interval ratio = ratio_between(row_taking(timed(&random, 9, 1, 0.02), 1),
                                             row_taking(timed(&random, 9, 1, 0.02), 1), true, 2000);
        false_alarms += ratio.low > 1 || ratio.high < 1;
    }
    assert_in_range(false_alarms, 0, 1);
}

RUN_TESTS(T(intervals_cover_the_true_median), T(sampling_stops_when_tight_or_capped),
          T(intervals_widen_by_the_floor_and_by_drift), T(a_device_that_slowed_is_not_excused_by_its_drift),
          T(many_rows_of_one_machine_show_no_difference))
