/* The tuner's search, on synthetic and recorded landscapes with noise and a simulated clock. */
#include "tests/support/unit.h"

#include "bench/results/dataset.h"
#include "bench/tune/search.h"

enum { MOST = 300 };

typedef struct {
    candidate launches[MOST];
    double setup_s[MOST], point_s[MOST];
    size_t count;
    double now_s, noise, stop_s;
    uint64_t random;
} landscape;

static bool simulate(void *context, size_t index, uint64_t points, bool kept, trial *t) {
    (void)kept;
    landscape *l = context;
    const double noise =
        1 + l->noise * (ldexp((double)pick(&l->random, 1024), -9) - 1) + (pick(&l->random, 100) ? 0 : 0.05);
    *t = (trial){l->setup_s[index], (4e-6 + l->point_s[index] * (double)points) * noise};
    t->total_s = t->setup_s + t->count_s + 1e-5;
    l->now_s += t->total_s + 1e-4;
    return l->now_s < l->stop_s;
}

static double simulated_now(void *context) { return ((landscape *)context)->now_s; }

static void add(landscape *l, uint64_t grid, uint64_t block, double setup_s, double point_s) {
    l->launches[l->count] = (candidate){grid, block, true, grid == 1056 && block == 256};
    l->setup_s[l->count] = setup_s;
    l->point_s[l->count++] = point_s;
}

/* More warps hide latency, an uneven share among the schedulers wastes some, and each stream costs seeding.
 */
static landscape synthetic(double stream_s) {
    static const uint64_t each[] = {4, 2, 8, 1, 3, 6, 12, 16, 32};
    landscape l = {.noise = 0.002, .stop_s = INFINITY};
    for (size_t g = 0; g < COUNT_OF(each); g++)
        for (uint64_t block = 1024; block; block -= 32) {
            const double warps = (double)(each[g] * block) / 32, busiest = 4 * ceil(warps / 4);
            add(&l, 132 * each[g], block, stream_s * 132 * 32 * warps,
                1e-12 * busiest / warps * (1 + 4 / (warps * warps)));
        }
    return l;
}

static double true_s(const landscape *l, size_t i, const search_goal *goal) {
    return l->point_s[i] * (double)goal->points + (goal->objective == OBJECTIVE_TOTAL ? l->setup_s[i] : 0);
}

static size_t searched(landscape *l, const search_goal *goal) {
    const candidate *best =
        search_launches(l->launches, l->count, goal, &(track){simulate, simulated_now, l});
    assert_non_null(best);
    return (size_t)(best - l->launches);
}

/* Returns how many of the searches named the first one's launch. */
static int always_near_the_best(const landscape *base, search_goal goal) {
    double least_s = INFINITY;
    for (size_t i = 0; i < base->count; i++) least_s = fmin(least_s, true_s(base, i, &goal));
    size_t first = 0;
    int same = 0;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        landscape l = *base;
        l.random = seed;
        const size_t best = searched(&l, &goal);
        assert_true(true_s(&l, best, &goal) <= fmax(1.01 * least_s, least_s + 5e-6));
        assert_true(l.now_s <= 1.15 * goal.budget_s);
        assert_int_equal(l.launches[best].points, goal.points);
        if (seed == 1) first = best;
        same += best == first;
    }
    return same;
}

TEST(it_finds_the_best_at_every_size_and_objective) {
    const landscape seeded = synthetic(2e-9), unseeded = synthetic(0);
    for (uint64_t points = 3000000; points <= 30000000000; points *= 10) {
        always_near_the_best(&seeded, (search_goal){points, OBJECTIVE_TOTAL, 1});
        always_near_the_best(&seeded, (search_goal){points, OBJECTIVE_COUNT, 1});
        always_near_the_best(&unseeded, (search_goal){points, OBJECTIVE_TOTAL, 1});
    }
}

TEST(on_a_plateau_it_names_one_launch_and_reports_ties) {
    landscape l = {.noise = 0.001, .stop_s = INFINITY, .random = 1};
    for (uint64_t grid = 100; grid; grid--) add(&l, 132 * grid, 256, 0, grid < 3 ? 1.2e-12 : 1e-12);
    assert_true(always_near_the_best(&l, (search_goal){1000000000, OBJECTIVE_TOTAL, 1}) >= 19);
    assert_int_equal(l.launches[searched(&l, &(search_goal){1000000000, OBJECTIVE_TOTAL, 1})].grid, 396);
    size_t ties = 0;
    for (size_t i = 0; i < l.count; i++) ties += l.launches[i].ties;
    assert_true(ties >= 5);
}

TEST(it_finds_the_best_on_the_recorded_h100) {
    dataset d = {0};
    assert_true(dataset_load(&d, &(text_list){(char *[]){"reference:h100"}, 1}, &(error){0}));
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
        landscape l = {.noise = 0.002, .stop_s = INFINITY};
        const row_list *rows = &d.sources->ok[KERNEL_CURAND][pair];
        for (size_t i = 0; i < rows->count; i++) {
            const row *w = rows->at[i];
            if (text_has_word(w->experiment, "block"))
                add(&l, w->grid, w->block, fmax(w->setup.median, 0), 1 / w->points_per_s);
        }
        assert_true(l.count >= 50);
        always_near_the_best(&l, (search_goal){2000000000, OBJECTIVE_TOTAL, 1});
    }
    dataset_free(&d);
}

TEST(a_search_cut_short_gives_the_best_so_far_within_bounds) {
    landscape l = synthetic(2e-9);
    l.random = 1, l.stop_s = 0.05;
    for (size_t i = 0; i < l.count; i++) l.launches[i].allowed = l.launches[i].block >= 900;
    assert_true(l.launches[searched(&l, &(search_goal){10000000000, OBJECTIVE_TOTAL, 1})].block >= 900);
    assert_true(l.now_s < 0.07);
}

RUN_TESTS(T(it_finds_the_best_at_every_size_and_objective),
          T(on_a_plateau_it_names_one_launch_and_reports_ties), T(it_finds_the_best_on_the_recorded_h100),
          T(a_search_cut_short_gives_the_best_so_far_within_bounds))
