/* Which of a sampler's launches a preset measures again. */
#include "tests/support/unit.h"

#include "bench/sweep/winners.h"

enum { MAP_POINTS = 100000000, QUOTED_POINTS = 1000000000 };
static const user_sampler model;

static void add_launch(measured_launches *launches, rng_id rng, uint64_t grid, uint64_t points,
                       double counting_ms, double seeding_ms) {
    row r = row_blank();
    r.experiment = points == MAP_POINTS ? "block grid" : "bars";
    r.points = points;
    r.time.median = 1e-3 * counting_ms;
    r.total.median = 1e-3 * (counting_ms + seeding_ms);
    r.points_per_s = (double)points / r.time.median;
    const config c = {{rng, PRECISION_FLOAT, 1, grid, 256, points, &model}, KERNEL_TUNED};
    winners_add_launch(launches, &r, &c);
}

TEST(winners_are_judged_at_the_quoted_size_and_the_quickest_come_first) {
    measured_launches launches = {0};
    /* Grid 2 has the quicker whole job only on the short job. */
    add_launch(&launches, RNG_XORWOW, 1, MAP_POINTS, 10, 2);
    add_launch(&launches, RNG_XORWOW, 2, MAP_POINTS, 11, 0.1);
    add_launch(&launches, RNG_XORWOW, 3, QUOTED_POINTS, 120, 1);
    /* Grid 5 has it on the quoted job too. */
    add_launch(&launches, RNG_MRG32K3A, 4, MAP_POINTS, 1, 3);
    add_launch(&launches, RNG_MRG32K3A, 5, MAP_POINTS, 1.1, 0.1);
    add_launch(&launches, RNG_MRG32K3A, 6, QUOTED_POINTS, 12, 1);
    winner *chosen;
    assert_int_equal(winners_choose(&launches, &chosen), 3);
    const uint64_t grids[] = {4, 5, 1};
    for (size_t i = 0; i < COUNT_OF(grids); i++) {
        assert_int_equal(chosen[i].config.job.grid, grids[i]);
        assert_int_equal(chosen[i].config.job.points, QUOTED_POINTS);
    }
    free(chosen);
    winners_free_launches(&launches);
}

RUN_TESTS(T(winners_are_judged_at_the_quoted_size_and_the_quickest_come_first))
