/* Choosing the best launch. */
#include "tests/support/unit.h"

#include "bench/results/best.h"

enum { POINTS = 1000000000, MOST_ROWS = 8 };

typedef struct {
    uint64_t grid, block;
    double counting_ms, whole_job_ms;
    const char *experiment;
} launch;

/* The index of the launch that is recommended. The list ends with a grid of 0. */
static long recommended(const launch *launches, objective_id objective) {
    row rows[MOST_ROWS];
    row_list list = {0};
    for (size_t i = 0; launches[i].grid; i++) {
        rows[i] = row_blank();
        rows[i].grid = launches[i].grid;
        rows[i].block = launches[i].block;
        rows[i].points = POINTS;
        rows[i].time.median = 1e-3 * launches[i].counting_ms;
        rows[i].total.median = 1e-3 * launches[i].whole_job_ms;
        rows[i].points_per_s = POINTS / rows[i].time.median;
        if (launches[i].experiment) rows[i].experiment = launches[i].experiment;
        row_list_add(&list, &rows[i]);
    }
    const row *best = best_for(&list, POINTS, objective);
    free((void *)list.at);
    return best ? best - rows : -1;
}

TEST(the_objective_decides_whether_seeding_counts) {
    const launch launches[] = {{2112, 768, 0.8, 3.95}, {132, 512, 0.83, 1.0}, {0}};
    assert_int_equal(recommended(launches, OBJECTIVE_TOTAL), 1);
    assert_int_equal(recommended(launches, OBJECTIVE_COUNT), 0);
}

TEST(ties_go_to_the_fewest_streams_and_then_the_largest_block) {
    const launch launches[] = {
        {264, 512, 0.9, 1.000}, {264, 256, 0.9, 1.002}, {132, 512, 0.9, 1.003}, {132, 256, 0.9, 1.02}, {0}};
    assert_int_equal(recommended(launches, OBJECTIVE_TOTAL), 2);
}

TEST(a_winner_measured_again_stands_unless_outdone) {
    const launch lucky_rival[] = {{132, 256, 0.9, 0.99}, {132, 512, 0.9, 1.0, "search best"}, {0}};
    assert_int_equal(recommended(lucky_rival, OBJECTIVE_TOTAL), 1);
    const launch winner_at_counting[] = {{132, 512, 1.7, 4.05}, {528, 768, 1.6, 5.7, "best"}, {0}};
    assert_int_equal(recommended(winner_at_counting, OBJECTIVE_TOTAL), 0);
    assert_int_equal(recommended(winner_at_counting, OBJECTIVE_COUNT), 1);
}

TEST(a_row_with_no_whole_job_wins_only_among_its_like) {
    const launch mixed[] = {{132, 256, 0.5, NAN}, {132, 512, 0.9, 1.0}, {0}};
    assert_int_equal(recommended(mixed, OBJECTIVE_TOTAL), 1);
    const launch counted_only[] = {{132, 256, 0.9, NAN}, {132, 512, 0.5, NAN}, {0}};
    assert_int_equal(recommended(counted_only, OBJECTIVE_TOTAL), 1);
    assert_int_equal(recommended((launch[]){{0}}, OBJECTIVE_TOTAL), -1);
}

RUN_TESTS(T(the_objective_decides_whether_seeding_counts),
          T(ties_go_to_the_fewest_streams_and_then_the_largest_block),
          T(a_winner_measured_again_stands_unless_outdone),
          T(a_row_with_no_whole_job_wins_only_among_its_like))
