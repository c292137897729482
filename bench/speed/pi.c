/* The ratios for pi. */
#include "bench/speed/ratio.h"

/* curand's many registers make its best launch harder to find. */
#define CURAND_SEARCH_S 0.7
#define SHORT_SEARCH_S 0.3
/* The whole job is timed from a hundred-thousandth of the counting job to ten times it. */
enum { SMALLEST_JOB_DIVISOR = 100000, LARGEST_JOB_FACTOR = 10 };
/* Jobs of some hundredths of a second on one core, in a whole number of every kernel's lanes. */
enum { CORE_GRID = 3, CORE_TUNED_POINTS = 40000000, CORE_SCALAR_POINTS = 5000000 };
enum { CLASSIC_POINTS = 512000000 }; /* the tutorials' job, of one block */

typedef struct {
    const char *name;
    uint64_t grid, block, points_each;
} launch;

static config default_config(const speed_table *t, int pair, uint64_t points, kernel_id kernel) {
    return (config){job_default(pair, t->seed, points), kernel};
}

static bool time_gpu_counting(speed_table *t, uint64_t points, error *err) {
    const size_t first =
        speed_add_counting_lines(t, "", text_format("counting %s, best launches", show_size(points).text));
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
        config curand = default_config(t, pair, points, KERNEL_CURAND),
               tuned = default_config(t, pair, points, KERNEL_TUNED);
        pace_pair paces;
        if (!speed_tune(t, &curand, OBJECTIVE_COUNT, CURAND_SEARCH_S, err)) return false;
        if (!speed_tune(t, &tuned, OBJECTIVE_COUNT, SHORT_SEARCH_S, err)) return false;
        if (!speed_time_in_turns(t, &curand, &tuned, &paces, err)) return false;
        speed_record_counting(t, first, pair, &paces);
    }
    return true;
}

static bool time_launch(const speed_table *t, int pair, const launch *given, pace_pair *paces, error *err) {
    const uint64_t points = given->grid * given->block * given->points_each;
    const job j = {pair_rng(pair), pair_precision(pair), t->seed, given->grid, given->block, points};
    return speed_time_in_turns(t, &(config){j, KERNEL_CURAND}, &(config){j, KERNEL_TUNED}, paces, err);
}

/* Tuned's whole job of one point a stream is set against curand's seeding alone. Philox has none. */
static bool time_seeding(speed_table *t, error *err) {
    static const launch many_streams = {"2^20 streams, over curand_init", 4096, 256, 1};
    const size_t line = speed_add_line(t, text_format("%s", many_streams.name));
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
        pace_pair paces;
        if (!time_launch(t, pair, &many_streams, &paces, err)) return false;
        t->lines[line].of[pair] = paces.baseline.setup / paces.tuned.total;
    }
    return true;
}

static bool time_whole_job(speed_table *t, uint64_t points, error *err) {
    const size_t line =
        speed_add_line(t, text_format("whole job %s, default launch", show_size(points).text));
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
        config curand = default_config(t, pair, points, KERNEL_CURAND);
        const config tuned = default_config(t, pair, points, KERNEL_TUNED);
        pace_pair paces;
        if (!speed_tune(t, &curand, OBJECTIVE_TOTAL, SHORT_SEARCH_S, err)) return false;
        if (!speed_time_in_turns(t, &curand, &tuned, &paces, err)) return false;
        t->lines[line].of[pair] = paces.baseline.total / paces.tuned.total;
    }
    return true;
}

static bool time_odd_launch(speed_table *t, const launch *odd, error *err) {
    const size_t counting = speed_add_line(t, text_format("%s, counting", odd->name));
    const size_t whole = speed_add_line(t, text_format("%s, whole job", odd->name));
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
        pace_pair paces;
        if (!time_launch(t, pair, odd, &paces, err)) return false;
        t->lines[counting].of[pair] = paces.baseline.count / paces.tuned.count;
        t->lines[whole].of[pair] = paces.baseline.total / paces.tuned.total;
    }
    return true;
}

static bool time_on_gpu(speed_table *t, uint64_t points, error *err) {
    static const launch odd_launches[] = {{"block 1", 8191, 1, 3001},
                                          {"block 33", 4099, 33, 3001},
                                          {"block 1000", 531, 1000, 3001},
                                          {"3 points a thread", 4099, 256, 3},
                                          {"2^24 streams", 65536, 256, 101}};
    if (!time_gpu_counting(t, points, err)) return false;
    if (!time_seeding(t, err)) return false;
    for (uint64_t size = max_u64(points / SMALLEST_JOB_DIVISOR, 1); size <= LARGEST_JOB_FACTOR * points;
         size *= 10)
        if (!time_whole_job(t, size, err)) return false;
    for (size_t i = 0; i < COUNT_OF(odd_launches); i++)
        if (!time_odd_launch(t, &odd_launches[i], err)) return false;
    return true;
}

/* The same work for each thread. */
static config on_threads(const speed_table *t, int pair, kernel_id kernel, uint32_t threads) {
    const uint64_t each = kernel == KERNEL_TUNED ? CORE_TUNED_POINTS : CORE_SCALAR_POINTS;
    config c = default_config(t, pair, each * threads, kernel);
    c.job.grid = (uint64_t)CORE_GRID * threads;
    c.threads = threads;
    return c;
}

static bool time_one_core(speed_table *t, error *err) {
    const size_t first = speed_add_counting_lines(t, "", text_format("one core"));
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
        const config scalar = on_threads(t, pair, KERNEL_SCALAR, 1),
                     tuned = on_threads(t, pair, KERNEL_TUNED, 1);
        pace_pair paces;
        if (!speed_time_in_turns(t, &scalar, &tuned, &paces, err)) return false;
        speed_record_counting(t, first, pair, &paces);
    }
    return true;
}

static bool time_all_cores(speed_table *t, error *err) {
    const uint32_t threads = t->device->info.threads;
    const size_t scaling = speed_add_line(t, text_format("efficiency of %u threads", threads));
    const size_t few_streams = speed_add_line(t, text_format("256 streams over many"));
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
        const config one = on_threads(t, pair, KERNEL_TUNED, 1),
                     all = on_threads(t, pair, KERNEL_TUNED, threads);
        pace_pair paces;
        if (!speed_time_in_turns(t, &one, &all, &paces, err)) return false;
        t->lines[scaling].of[pair] = paces.baseline.count / paces.tuned.count / threads;

        const config many =
            default_config(t, pair, min_u64(2 * all.job.points, CLASSIC_POINTS), KERNEL_TUNED);
        config few = many;
        few.job.grid = 1;
        if (!speed_time_in_turns(t, &many, &few, &paces, err)) return false;
        t->lines[few_streams].of[pair] = paces.baseline.count / paces.tuned.count;
    }
    return true;
}

bool speed_of_pi(speed_table *t, uint64_t points, error *err) {
    if (t->device->info.gpu) return time_on_gpu(t, points, err);
    if (!time_one_core(t, err)) return false;
    return time_all_cores(t, err);
}
