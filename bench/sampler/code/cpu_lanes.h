/* The CPU's loop for a sampler with planned draws. Streams go in groups, one in each lane, and spare lanes
 * repeat the first. A sample that strays from the plan is drawn again by pibench_run_unplanned. Whether it
 * strays depends on its own draws alone, so this too is the same however the job is cut. */

/* Nothing else is kept, so the sampler is not compiled a second time as a function of its own. */
#define PIBENCH_EXPORTED __attribute__((visibility("default"), used, externally_visible))

/* pibench sets this to a loop that takes any draws. */
PIBENCH_EXPORTED void (*pibench_run_unplanned)(const sampler_args *args);

/* Streams that can move in step: all or none have a spare normal, and their first rows are the same. */
typedef struct {
    uint32_t count;
    uint32_t members[PIBENCH_LANES]; /* indices into the piece's streams */
} pibench_group;

static void pibench_start_lanes(const sampler_args *args, const pibench_group *g, pibench_turn *turn) {
    pibench_place *start = &turn->places[0];
    PIBENCH_ROLLED
    for (uint32_t lane = 0; lane < PIBENCH_LANES; lane++) {
        const uint32_t member = g->members[lane < g->count ? lane : 0];
        const stream_record *record = &args->records[member];
        pibench_set_lane(&turn->table, lane, &record->state, args->first_stream + member);
        start->spare.lane[lane] = (real)record->spare;
    }
    const stream_record *leader = &args->records[g->members[0]];
    start->row = pibench_first_row(&leader->state);
    start->has_spare = leader->has_spare;
}

/* The members' sums, field by field, so that the compiler can add a row of values at once. */
typedef struct {
    double sum[PIBENCH_LANES], squares[PIBENCH_LANES];
    float run_sum[PIBENCH_LANES], run_squares[PIBENCH_LANES];
} PIBENCH_ALIGNED pibench_lane_sums;

PIBENCH_INLINE pibench_sums pibench_sums_in_lane(const pibench_lane_sums *all, size_t lane,
                                                 pibench_sums sums) {
    sums.sum = all->sum[lane];
    sums.squares = all->squares[lane];
    sums.run_sum = all->run_sum[lane];
    sums.run_squares = all->run_squares[lane];
    return sums;
}

PIBENCH_INLINE void pibench_put_in_lane(pibench_lane_sums *all, size_t lane, pibench_sums sums) {
    all->sum[lane] = sums.sum;
    all->squares[lane] = sums.squares;
    all->run_sum[lane] = sums.run_sum;
    all->run_squares[lane] = sums.run_squares;
}

PIBENCH_INLINE void pibench_add_in_lane(pibench_lane_sums *all, size_t lane, pibench_sums scaling,
                                        real value) {
    pibench_sums sums = pibench_sums_in_lane(all, lane, scaling);
    pibench_add(&sums, value);
    pibench_put_in_lane(all, lane, sums);
}

/* Moves the members' records on by the turn's first `samples` samples. */
static void pibench_keep_samples(const sampler_args *args, const pibench_group *g, uint32_t samples,
                                 const pibench_turn *turn) {
    const pibench_sums scaling = pibench_load_sums(args->records, args);
    pibench_lane_sums all = {{0}};
    PIBENCH_ROLLED
    for (uint32_t lane = 0; lane < g->count; lane++)
        pibench_put_in_lane(&all, lane, pibench_load_sums(&args->records[g->members[lane]], args));
    PIBENCH_ROLLED
    for (uint32_t i = 0; i < samples; i++) {
        PIBENCH_ACROSS_LANES
        for (size_t lane = 0; lane < PIBENCH_LANES; lane++)
            pibench_add_in_lane(&all, lane, scaling, turn->values[i].lane[lane]);
    }
    const pibench_place *end = &turn->places[samples];
    PIBENCH_ROLLED
    for (uint32_t lane = 0; lane < g->count; lane++) {
        stream_record *record = &args->records[g->members[lane]];
        const uint32_t drawn = record->drawn + samples;
        pibench_sums sums = pibench_sums_in_lane(&all, lane, scaling);
        if ((args->first_point + drawn) % SAMPLES_IN_RUN == 0) pibench_end_run(&sums);
        pibench_save_sums(&sums, drawn, record);
        pibench_state_at(&turn->table, lane, end->row, &record->state);
        record->has_spare = end->has_spare;
        record->spare = end->has_spare ? end->spare.lane[lane] : 0;
    }
}

static void pibench_redraw_sample(const sampler_args *args, uint32_t member) {
    stream_record *record = &args->records[member];
    const uint32_t drawn = record->drawn;
    sampler_args one = *args;
    one.first_stream += member;
    one.first_point += drawn;
    one.streams = 1;
    one.points = 1;
    one.longer = 0;
    one.records = record;
    pibench_run_unplanned(&one);
    record->drawn = drawn + 1;
}

/* No member may pass its own end, or the end of a run of its sums. */
PIBENCH_INLINE uint32_t pibench_turn_length(const sampler_args *args, const pibench_group *g) {
    uint64_t samples = PIBENCH_TURN;
    PIBENCH_ROLLED
    for (uint32_t lane = 0; lane < g->count; lane++) {
        const uint64_t position = args->first_point + args->records[g->members[lane]].drawn;
        samples = min_u64(samples, SAMPLES_IN_RUN - position % SAMPLES_IN_RUN);
        samples = min_u64(samples, pibench_samples_left(args, g->members[lane]));
    }
    return (uint32_t)samples;
}

/* Returns when the group should be gathered anew: a member has finished, or has strayed and so may be out of
 * step. */
static void pibench_run_group(const sampler_args *args, const pibench_group *g, pibench_turn *turn) {
    if (g->count == 1) pibench_run_alone(args, g->members[0], turn);
    /* A lone stream that could not spread for its spare normal will have used that in one sample. */
    const bool has_odd_spare = PIBENCH_NORMALS % 2 && args->records[g->members[0]].has_spare;
    const bool one_sample = g->count == 1 && has_odd_spare;
    for (;;) {
        const uint32_t samples =
            (uint32_t)min_u64(pibench_turn_length(args, g), one_sample ? 1 : PIBENCH_TURN);
        if (!samples) return;
        pibench_start_lanes(args, g, turn);
        const uint32_t good = pibench_run_turn(args, samples, turn);
        if (good) pibench_keep_samples(args, g, good, turn);
        if (good < samples) break;
        if (one_sample) return;
    }
    PIBENCH_ROLLED
    for (uint32_t lane = 0; lane < g->count; lane++)
        if (turn->strayed.lane[lane]) pibench_redraw_sample(args, g->members[lane]);
}

/* The unfinished stream `leader`, and the next ones that can move in step with it. */
static pibench_group pibench_gather_group(const sampler_args *args, uint32_t leader) {
    const stream_record *model = &args->records[leader];
    pibench_group g = {0};
    for (uint32_t i = leader; i < args->streams && g.count < PIBENCH_LANES; i++) {
        const stream_record *record = &args->records[i];
        const bool in_step = record->has_spare == model->has_spare &&
                             pibench_first_row(&record->state) == pibench_first_row(&model->state);
        if (!in_step || !pibench_samples_left(args, i)) continue;
        g.members[g.count] = i;
        g.count++;
    }
    return g;
}

PIBENCH_EXPORTED void pibench_run(const sampler_args *args) {
    pibench_turn turn;
    PIBENCH_ROLLED
    for (uint32_t i = 0; i < args->streams; i++) args->records[i].drawn = 0;
    for (uint32_t leader = 0; leader < args->streams; leader++) {
        while (pibench_samples_left(args, leader)) {
            const pibench_group g = pibench_gather_group(args, leader);
            pibench_run_group(args, &g, &turn);
        }
    }
}
