/* pibench speed: the tuned kernels over their baselines. Each ratio's two sides are measured in turns. */
#include "bench/cli/commands.h"

#include "bench/cli/workbench.h"
#include "bench/tune/tuner.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    workbench bench;
    device *device;
    uint64_t seed, points;
    table table;
    error *err;
} contest;

/* The medians, in seconds a point. */
typedef struct {
    double setup, count, total;
} pace;

static void duel(contest *c, const config *sides, pace *paces) {
    const bool gpu = c->device->backend->info.gpu;
    timings t[2] = {0};
    for (int turn = 0; turn < (gpu ? 2 : 14) && !c->err->status; turn++) {
        row w;
        if (!measure(&c->bench.rig, c->device, &sides[turn % 2],
                     &(effort){.cap_s = 0.04, .once_s = gpu ? 0.05 : 0.01}, &w, c->err))
            break;
        const double points = (double)w.points;
        timings_add(&t[turn % 2],
                    &(piece_result){.count_s = w.time.median / points,
                                    .wall_s = w.total.median / points,
                                    .setup_s = w.setup.median / points},
                    true);
    }
    for (int side = 0; side < 2; side++)
        paces[side] = (pace){samples_interval(&t[side].setup).median, samples_interval(&t[side].count).median,
                             samples_interval(&t[side].total).median};
}

static void add_line(contest *c, const char *name, const double *values) {
    double logs = 0, count = 0;
    table_add(&c->table, name);
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
        table_add(&c->table, show_figure(values[pair]).text);
        if (!isnan(values[pair])) logs += log(values[pair]), count++;
    }
    table_add(&c->table, show_figure(exp(logs / count)).text);
    console *screen = &c->bench.rig.console;
    if (console_wants_progress(screen))
        console_progress(screen, "%s: measured %s", c->device->backend->info.id, name);
}

static config job_of(const contest *c, int pair, uint64_t points, kernel_id kernel) {
    return (config){job_default(pair, c->seed, points), kernel};
}

static config at_best_launch(contest *c, config side, objective_id objective, double budget_s) {
    tuning t = {0};
    if (!c->err->status &&
        tuner_run(&c->bench.rig, c->device,
                  &(tune_request){side, .objective = objective, .budget_s = budget_s}, &t, c->err)) {
        side.job.grid = t.candidates[t.best].grid;
        side.job.block = t.candidates[t.best].block;
    }
    tuning_free(&t);
    return side;
}

static void compare_counting(contest *c, const char *baseline, const char *ratio_name,
                             config (*side)(contest *, int pair, bool tuned)) {
    double theirs[PAIR_COUNT], ours[PAIR_COUNT], ratios[PAIR_COUNT];
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
        pace p[2];
        const config first = side(c, pair, false);
        duel(c, (config[]){first, side(c, pair, true)}, p);
        theirs[pair] = 1e-9 / p[0].count;
        ours[pair] = 1e-9 / p[1].count;
        ratios[pair] = ours[pair] / theirs[pair];
    }
    add_line(c, show("%s, G/s", baseline).text, theirs);
    add_line(c, "tuned, G/s", ours);
    add_line(c, ratio_name, ratios);
}

static config gpu_side(contest *c, int pair, bool tuned) {
    return at_best_launch(c, job_of(c, pair, c->points, tuned ? KERNEL_TUNED : KERNEL_CURAND),
                          OBJECTIVE_COUNT, tuned ? 0.3 : 0.7);
}

static config core_side(contest *c, int pair, bool tuned) {
    config side = job_of(c, pair, tuned ? 40000000 : 5000000, tuned ? KERNEL_TUNED : KERNEL_SCALAR);
    side.job.grid = 3;
    side.threads = 1;
    return side;
}

static void duel_at_launch(contest *c, int pair, uint64_t grid, uint64_t block, uint64_t each, pace *p) {
    const job j = {pair_rng(pair), pair_precision(pair), c->seed, grid, block, grid * block * each};
    duel(c, (config[]){{j, KERNEL_CURAND}, {j, KERNEL_TUNED}}, p);
}

static void compare_odd_launches(contest *c) {
    static const struct {
        const char *name;
        uint64_t grid, block, each;
    } launches[] = {{"block 1", 8191, 1, 3001},
                    {"block 33", 4099, 33, 3001},
                    {"block 1000", 531, 1000, 3001},
                    {"3 points a thread", 4099, 256, 3},
                    {"2^24 streams", 65536, 256, 101}};
    for (size_t i = 0; i < COUNT_OF(launches); i++) {
        double counting[PAIR_COUNT], whole[PAIR_COUNT];
        for (int pair = 0; pair < PAIR_COUNT; pair++) {
            pace p[2];
            duel_at_launch(c, pair, launches[i].grid, launches[i].block, launches[i].each, p);
            counting[pair] = p[0].count / p[1].count;
            whole[pair] = p[0].total / p[1].total;
        }
        add_line(c, show("%s, counting", launches[i].name).text, counting);
        add_line(c, show("%s, whole job", launches[i].name).text, whole);
    }
}

static void gpu_lines(contest *c) {
    double ratios[PAIR_COUNT];
    pace p[2];
    compare_counting(c, "curand", show("counting %s, best launches", show_size(c->points).text).text,
                     gpu_side);
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
        duel_at_launch(c, pair, 4096, 256, 1, p);
        ratios[pair] = p[0].setup / p[1].total;
    }
    add_line(c, "2^20 streams, over curand_init", ratios);
    for (uint64_t points = c->points / 100000 + !(c->points / 100000);
         points <= 10 * c->points && !c->err->status; points *= 10) {
        for (int pair = 0; pair < PAIR_COUNT; pair++) {
            duel(c,
                 (config[]){at_best_launch(c, job_of(c, pair, points, KERNEL_CURAND), OBJECTIVE_TOTAL, 0.3),
                            job_of(c, pair, points, KERNEL_TUNED)},
                 p);
            ratios[pair] = p[0].total / p[1].total;
        }
        add_line(c, show("whole job %s, default launch", show_size(points).text).text, ratios);
    }
    compare_odd_launches(c);
}

static void cpu_lines(contest *c) {
    const uint32_t threads = c->device->backend->info.threads;
    double scaling[PAIR_COUNT], classic[PAIR_COUNT];
    compare_counting(c, "scalar", "one core", core_side);
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
        pace p[2];
        config all = core_side(c, pair, true);
        all.threads = 0;
        all.job.grid *= threads;
        all.job.points *= threads;
        duel(c, (config[]){core_side(c, pair, true), all}, p);
        scaling[pair] = p[0].count / p[1].count / threads;
        config few = all = job_of(c, pair, min_u64(all.job.points * 2, 512000000), KERNEL_TUNED);
        few.job.grid = 1;
        duel(c, (config[]){all, few}, p);
        classic[pair] = p[0].count / p[1].count;
    }
    add_line(c, show("efficiency of %u threads", threads).text, scaling);
    add_line(c, "256 streams over many", classic);
}

static void contest_device(contest *c) {
    const device_info *info = &c->device->backend->info;
    char *headings = text_format("%s", info->gpu ? "tuned over curand" : "tuned over scalar");
    for (int pair = 0; pair < PAIR_COUNT; pair++) text_append(&headings, "|>%s", pair_name(pair));
    text_append(&headings, "|>geometric mean");
    c->table = table_new(headings);
    free(headings);
    (info->gpu ? gpu_lines : cpu_lines)(c);
    console_clear(&c->bench.rig.console);
    if (!c->err->status) {
        page_heading(&c->bench.page, "%s, %s", info->id, info->name);
        page_table(&c->bench.page, &c->table);
    }
    table_free(&c->table);
}

bool command_speed(const options *o, ranks *all, error *err) {
    contest c = {.seed = DEFAULT_SEED, .points = 10000000000, .err = err};
    if (options_single(o, AXIS_SEED, &c.seed, err) && options_single(o, AXIS_POINTS, &c.points, err) &&
        job_check(&(job){RNG_MRG32K3A, .seed = c.seed, .grid = 1, .block = 1}, err) &&
        (c.points <= JOB_MAX_POINTS / 10 ||
         fail(err, STATUS_USAGE, "--points is too large for speed; use up to 1e17")))
        workbench_open(&c.bench, o, all, FIRST_GPU_AND_CPU, err);
    for (size_t d = 0; d < c.bench.rig.count && !err->status; d++) {
        c.device = &c.bench.rig.devices[d];
        contest_device(&c);
    }
    return workbench_close(&c.bench, err);
}
