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

static row row_taking(const char *device, interval time) {
    row r = row_blank();
    r.device = device;
    r.grid = r.block = r.points = r.hits = 1;
    r.samples = 9;
    r.time = time;
    row_derive(&r);
    return r;
}

static row steady_row(const char *device, double seconds) {
    return row_taking(device, (interval){seconds, seconds, seconds});
}

static interval ratio_between(row base, row other, ratio_noise noise) {
    return ratio_of_match((match){&base, &other}, TIMED_COUNTING, noise);
}

static ratio_verdict verdict_for(const char *device, double later_s, ratio_noise noise) {
    return ratio_judge(ratio_between(steady_row(device, 1), steady_row(device, later_s), noise));
}

TEST(steady_rows_still_differ_by_the_least_noise) {
    const ratio_noise quiet = {.z = Z_95};
    assert_near(ratio_between(steady_row("gpu:0", 1), steady_row("gpu:0", 1.02), quiet).median, 1 / 1.02,
                1e-12);
    assert_near(ratio_between(steady_row("gpu:0", 1), steady_row("gpu:0", 1), quiet).high, 1.01, 1e-9);
    assert_int_equal(verdict_for("gpu:0", 1.02, quiet), RATIO_SLOWER);
    assert_int_equal(verdict_for("gpu:0", 0.98, quiet), RATIO_FASTER);
    assert_int_equal(verdict_for("cpu", 1.02, quiet), RATIO_NO_DIFFERENCE);
}

TEST(drift_casts_doubt_but_excuses_no_slowdown) {
    const ratio_noise drifting = {.z = Z_95, .drift = log(1.4)};
    assert_int_equal(verdict_for("gpu:0", 1.09, drifting), RATIO_SLOWER);
    assert_int_equal(verdict_for("gpu:0", 1, drifting), RATIO_UNCERTAIN);
}

TEST(neighbours_cast_doubt_on_a_change_but_not_on_its_absence) {
    const ratio_noise crowded = {.z = Z_95, .neighbours = -log(NEIGHBOURS_LEAVE)};
    assert_int_equal(verdict_for("cpu", 1, crowded), RATIO_NO_DIFFERENCE);
    assert_int_equal(verdict_for("cpu", 1.45, crowded), RATIO_UNCERTAIN);
    assert_int_equal(verdict_for("cpu", 1 / 1.45, crowded), RATIO_UNCERTAIN);
    assert_int_equal(verdict_for("cpu", 2, crowded), RATIO_SLOWER);
}

/* A busy process leaves the median alone if it interrupts fewer than half of the samples. */
TEST(slow_samples_widen_the_slow_end) {
    const row interrupted = row_taking("cpu", (interval){1, 1, 2.1});
    const interval ratio = ratio_between(steady_row("cpu", 1), interrupted, (ratio_noise){.z = Z_95});
    assert_true(ratio.low < 0.5);
    assert_true(ratio.high < 1.05);
}

TEST(two_close_samples_do_not_make_a_card_doubtful) {
    const samples two = {{1, 1.015}, 2};
    row brief = row_taking("gpu:0", samples_interval(&two));
    brief.samples = 2;
    assert_true(brief.time.high > 1.1);
    assert_int_equal(ratio_judge(ratio_between(brief, brief, (ratio_noise){.z = Z_95})), RATIO_NO_DIFFERENCE);
}

TEST(many_rows_of_one_machine_show_no_change) {
    enum { ROWS = 2000 };
    const ratio_noise noise = {.z = ratio_z(ROWS)};
    uint64_t random = 4;
    int false_alarms = 0;
    for (int i = 0; i < ROWS; i++) {
        const row base = row_taking("gpu:0", timed(&random, 9, 1, 0.02));
        const row other = row_taking("gpu:0", timed(&random, 9, 1, 0.02));
        const interval ratio = ratio_between(base, other, noise);
        if (ratio.low > 1 || ratio.high < 1) false_alarms++;
    }
    assert_in_range(false_alarms, 0, 1);
}

TEST(a_means_interval_covers_the_true_ratio) {
    enum { ROWS = 12, TRIALS = 400 };
    const double slowdown = 1.1;
    uint64_t random = 5;
    int covered = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        row bases[ROWS];
        row others[ROWS];
        match matches[ROWS];
        for (int i = 0; i < ROWS; i++) {
            bases[i] = row_taking("cpu", timed(&random, 9, exp(0.1 * normal(&random)), 0.02));
            others[i] = row_taking("cpu", timed(&random, 9, slowdown * exp(0.1 * normal(&random)), 0.02));
            matches[i] = (match){&bases[i], &others[i]};
        }
        const interval ratio =
            ratio_of(&(match_list){matches, ROWS}, TIMED_COUNTING, (ratio_noise){.z = Z_95});
        if (ratio.low <= 1 / slowdown && ratio.high >= 1 / slowdown) covered++;
    }
    assert_in_range(covered, TRIALS * 94 / 100, TRIALS);
}

RUN_TESTS(T(intervals_cover_the_true_median), T(sampling_stops_when_tight_or_capped),
          T(steady_rows_still_differ_by_the_least_noise), T(drift_casts_doubt_but_excuses_no_slowdown),
          T(neighbours_cast_doubt_on_a_change_but_not_on_its_absence), T(slow_samples_widen_the_slow_end),
          T(two_close_samples_do_not_make_a_card_doubtful), T(many_rows_of_one_machine_show_no_change),
          T(a_means_interval_covers_the_true_ratio))
