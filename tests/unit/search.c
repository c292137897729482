/* The tuner's search, on synthetic and recorded landscapes with noise and a simulated clock. */
#include "tests/support/unit.h"

#include "bench/results/dataset.h"
#include "bench/tune/search.h"

enum { MOST_LAUNCHES = 300, SEEDS = 20, MULTIPROCESSORS = 132, SCHEDULERS = 4, WARP = 32 };
#define LAUNCH_S 4e-6    /* of the counting time */
#define READ_BACK_S 1e-5 /* of the whole job */
#define BETWEEN_TRIALS_S 1e-4

/* The true costs of each launch, and the simulated clock. */
typedef struct {
    candidate launches[MOST_LAUNCHES];
    double setup_s[MOST_LAUNCHES], point_s[MOST_LAUNCHES];
    size_t count;
    double noise; /* the most, as a share of the counting time */
    double now_s;
    double stop_s; /* when the user interrupts */
    uint64_t random;
    size_t flattered; /* this launch looks twice as quick on jobs of fewer than `flattered_below` points */
    uint64_t flattered_below;
    size_t runs, slow_run; /* that run, counted from 1, takes 5% longer */
} landscape;

/* Evenly spread noise, and one run in a hundred is 5% slow. */
static double noise_factor(landscape *land) {
    const double minus_one_to_one = (double)pick(&land->random, 1024) / 512 - 1;
    const bool outlier = pick(&land->random, 100) == 0;
    return 1 + land->noise * minus_one_to_one + (outlier ? 0.05 : 0);
}

static bool simulate(void *context, size_t index, uint64_t points, bool kept, trial *result) {
    (void)kept;
    landscape *land = context;
    result->setup_s = land->setup_s[index];
    result->count_s = (LAUNCH_S + land->point_s[index] * (double)points) * noise_factor(land);
    if (index == land->flattered && points < land->flattered_below) result->count_s /= 2;
    land->runs++;
    if (land->runs == land->slow_run) result->count_s *= 1.05;
    result->total_s = result->setup_s + result->count_s + READ_BACK_S;
    land->now_s += result->total_s + BETWEEN_TRIALS_S;
    return land->now_s < land->stop_s;
}

static double simulated_now(void *context) { return ((landscape *)context)->now_s; }

static void add(landscape *land, uint64_t grid, uint64_t block, double setup_s, double point_s) {
    const bool common = grid == 1056 && block == 256;
    land->launches[land->count] = (candidate){grid, block, .allowed = true, .common = common};
    land->setup_s[land->count] = setup_s;
    land->point_s[land->count] = point_s;
    land->count++;
}

/* More warps hide latency, an uneven share among the schedulers wastes some, and each stream costs seeding.
 */
static landscape synthetic(double stream_s) {
    static const uint64_t blocks_each[] = {4, 2, 8, 1, 3, 6, 12, 16, 32};
    landscape land = {.noise = 0.002, .stop_s = INFINITY};
    for (size_t i = 0; i < COUNT_OF(blocks_each); i++) {
        const uint64_t grid = MULTIPROCESSORS * blocks_each[i];
        for (uint64_t block = 1024; block; block -= WARP) {
            const double warps = (double)(blocks_each[i] * block) / WARP;
            const double unevenness = SCHEDULERS * ceil(warps / SCHEDULERS) / warps;
            const double latency = 1 + 4 / (warps * warps);
            add(&land, grid, block, stream_s * (double)(grid * block), 1e-12 * unevenness * latency);
        }
    }
    return land;
}

static double true_s(const landscape *land, size_t index, const search_goal *goal) {
    const double count_s = land->point_s[index] * (double)goal->points;
    return goal->objective == OBJECTIVE_TOTAL ? count_s + land->setup_s[index] : count_s;
}

/* The index of the winner. */
static size_t searched(landscape *land, const search_goal *goal) {
    const search_device simulated = {simulate, simulated_now, land};
    const candidate *best = search_launches(land->launches, land->count, goal, &simulated);
    assert_non_null(best);
    return (size_t)(best - land->launches);
}

/* Returns how many of the searches named the first one's launch. */
static int always_near_the_best(const landscape *base, search_goal goal) {
    double least_s = INFINITY;
    for (size_t i = 0; i < base->count; i++) least_s = fmin(least_s, true_s(base, i, &goal));
    size_t first = 0;
    int same = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        landscape land = *base;
        land.random = seed;
        const size_t best = searched(&land, &goal);
        assert_true(true_s(&land, best, &goal) <= fmax(1.01 * least_s, least_s + 5e-6));
        assert_true(land.now_s <= 1.15 * goal.budget_s);
        assert_int_equal(land.launches[best].points, goal.points);
        if (seed == 1) first = best;
        if (best == first) same++;
    }
    return same;
}

TEST(it_finds_the_best_at_every_size_and_objective) {
    const landscape seeded = synthetic(2e-9);
    const landscape unseeded = synthetic(0);
    for (uint64_t points = 3000000; points <= 30000000000; points *= 10) {
        always_near_the_best(&seeded, (search_goal){points, OBJECTIVE_TOTAL, 1});
        always_near_the_best(&seeded, (search_goal){points, OBJECTIVE_COUNT, 1});
        always_near_the_best(&unseeded, (search_goal){points, OBJECTIVE_TOTAL, 1});
    }
}

TEST(on_a_plateau_it_names_one_launch_and_reports_ties) {
    landscape land = {.noise = 0.001, .stop_s = INFINITY, .random = 1};
    for (uint64_t grid = 100; grid; grid--)
        add(&land, MULTIPROCESSORS * grid, 256, 0, grid < 3 ? 1.2e-12 : 1e-12);
    assert_true(always_near_the_best(&land, (search_goal){1000000000, OBJECTIVE_TOTAL, 1}) >= 19);
    assert_int_equal(land.launches[searched(&land, &(search_goal){1000000000, OBJECTIVE_TOTAL, 1})].grid,
                     396);
    size_t ties = 0;
    for (size_t i = 0; i < land.count; i++)
        if (land.launches[i].ties) ties++;
    assert_true(ties >= 5);
}

TEST(it_finds_the_best_on_the_recorded_h100) {
    dataset d = {0};
    assert_true(dataset_load(&d, &(text_list){(char *[]){"reference:h100"}, 1}, &(error){0}));
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
        landscape land = {.noise = 0.002, .stop_s = INFINITY};
        const row_list *rows = &d.sources->ok[KERNEL_CURAND][pair];
        for (size_t i = 0; i < rows->count; i++) {
            const row *r = rows->at[i];
            if (text_has_word(r->experiment, "block"))
                add(&land, r->grid, r->block, fmax(r->setup.median, 0), 1 / r->points_per_s);
        }
        assert_true(land.count >= 50);
        always_near_the_best(&land, (search_goal){2000000000, OBJECTIVE_TOTAL, 1});
    }
    dataset_free(&d);
}

TEST(a_search_cut_short_gives_the_best_so_far_within_bounds) {
    landscape land = synthetic(2e-9);
    land.random = 1;
    land.stop_s = 0.05;
    for (size_t i = 0; i < land.count; i++) land.launches[i].allowed = land.launches[i].block >= 900;
    assert_true(land.launches[searched(&land, &(search_goal){10000000000, OBJECTIVE_TOTAL, 1})].block >= 900);
    assert_true(land.now_s < 0.07);
}

TEST(a_common_launch_that_beats_the_winner_in_the_confirmation_wins) {
    const search_goal goal = {10000000000, OBJECTIVE_TOTAL, 1};
    landscape land = {.noise = 0.001, .stop_s = INFINITY, .random = 1, .flattered_below = goal.points};
    add(&land, 132, 1024, 0, 1.03e-12);
    add(&land, 1056, 256, 0, 1e-12);
    landscape bounded = land;
    assert_int_equal(searched(&land, &goal), 1);
    assert_false(land.launches[0].ties);

    bounded.launches[1].allowed = false;
    assert_int_equal(searched(&bounded, &goal), 0);
}

/* With the shorter budgets, the winner is confirmed only once or twice. */
TEST(one_slow_run_does_not_upset_the_winner) {
    for (int hundredths = 5; hundredths <= 20; hundredths++) {
        const search_goal goal = {10000000000, OBJECTIVE_TOTAL, hundredths / 100.0};
        landscape start = {.stop_s = INFINITY, .random = 1};
        add(&start, 132, 1024, 0, 1e-12);
        add(&start, 1056, 256, 0, 1.022e-12);
        landscape calm = start;
        assert_int_equal(searched(&calm, &goal), 0);
        /* The last round of the confirmation runs the winner and then the common launch. */
        for (size_t from_last = 0; from_last < 2; from_last++) {
            landscape disturbed = start;
            disturbed.slow_run = calm.runs - from_last;
            assert_int_equal(searched(&disturbed, &goal), 0);
        }
    }
}

RUN_TESTS(T(one_slow_run_does_not_upset_the_winner),
          T(a_common_launch_that_beats_the_winner_in_the_confirmation_wins),
          T(it_finds_the_best_at_every_size_and_objective),
          T(on_a_plateau_it_names_one_launch_and_reports_ties), T(it_finds_the_best_on_the_recorded_h100),
          T(a_search_cut_short_gives_the_best_so_far_within_bounds))
