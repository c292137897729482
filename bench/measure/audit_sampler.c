/* A sampler's streams must agree with a replay on the CPU as closely as its profile says that they can. */
#include "bench/measure/audit.h"

#include "bench/measure/comparison.h"
#include "bench/stats/random.h"

#include <stdlib.h>
#include <string.h>

enum {
    WINDOWS = 3,            /* the first streams of a piece, some in the middle, and the last */
    WINDOW_STREAMS = 64,    /* two warps; three windows of these tell a rare flip from a fault */
    WINDOW_DRAWS = 1 << 16, /* fewer streams are watched if replaying them would take more draws than this */
    FEWEST_WINDOW_STREAMS = 4,
    LONGEST_EXACT_REPLAY = 4096, /* samples of a stream, when every stream is replayed and none can flip */
    MOST_STREAMS_FOR_ONE_THREAD =
        16, /* a short piece of so few is replayed before other threads could start */
    /* The test of the draws is cut twice, and goes past the end of a run of float sums. */
    DRAWS_TEST_SAMPLES = SAMPLES_IN_RUN + 11,
    DRAWS_TEST_CPU_STREAMS = 192, /* a GPU takes all of the job's */
};

/* Some streams of a band, before and after a piece. */
typedef struct {
    stream_window before, after;
} watch;

typedef struct {
    const audit *audit;
    const driver *driver;
    uint32_t longest_replay;
    watch watches[WINDOWS];
    comparison comparison;
} sampler_audit;

static void start_watching(watch *watched, uint64_t first_stream, uint32_t streams) {
    free(watched->before.records);
    free(watched->after.records);
    watched->before = (stream_window){first_stream, streams, allocate(streams, sizeof(stream_record))};
    watched->after = (stream_window){first_stream, streams, allocate(streams, sizeof(stream_record))};
}

static uint32_t streams_in_window(const config *c) {
    const double draws_in_stream = SAMPLES_IN_COMPARISON * (config_profile(c)->draws + 1);
    return (uint32_t)clamp_u64((uint64_t)(WINDOW_DRAWS / draws_in_stream), FEWEST_WINDOW_STREAMS,
                               WINDOW_STREAMS);
}

static void choose_streams(sampler_audit *self, const piece *band) {
    const config *c = &self->driver->config;
    const uint32_t width = streams_in_window(c);
    if (self->audit->every_stream || band->streams <= WINDOWS * width) {
        start_watching(&self->watches[0], band->first_stream, band->streams);
        start_watching(&self->watches[1], 0, 0);
        start_watching(&self->watches[2], 0, 0);
        return;
    }
    uint64_t random = c->job.seed ^ c->job.points ^ band->first_stream;
    const uint64_t middle = width + random_next(&random) % (band->streams - WINDOWS * width);
    start_watching(&self->watches[0], band->first_stream, width);
    start_watching(&self->watches[1], band->first_stream + middle, width);
    start_watching(&self->watches[2], band->first_stream + band->streams - width, width);
}

static void ask_for_records(void *data, piece_request *request) {
    sampler_audit *self = data;
    if (!request->piece.first_point) choose_streams(self, &request->piece);
    for (int i = 0; i < WINDOWS; i++) {
        watch *watched = &self->watches[i];
        memcpy(watched->before.records, watched->after.records,
               watched->after.streams * sizeof(stream_record));
        request->windows[i] = watched->after;
    }
}

/* The replay seeds the streams itself, or else goes on from where the device said that they stood. */
static bool replay(sampler_audit *self, const watch *watched, const piece *whole, error *err) {
    if (!watched->after.streams) return true;
    backend *cpu = self->audit->cpu;
    const piece p = piece_streams(whole, (uint32_t)(watched->after.first_stream - whole->first_stream),
                                  watched->after.streams);
    stream_record *replayed = allocate(p.streams, sizeof *replayed);
    const piece_request request = {
        .piece = p, .start = watched->before, .windows = {{p.first_stream, p.streams, replayed}}};
    piece_result unused;
    const bool ok = cpu->run(cpu, &request, &unused, err);
    for (uint32_t i = 0; i < p.streams && ok; i++)
        comparison_add(&self->comparison, p.first_stream + i, piece_stream_points(&p, i),
                       &watched->before.records[i], &watched->after.records[i], &replayed[i]);
    free(replayed);
    return ok;
}

static bool check_total(const stream_window *every_stream, const sample_sums *reported, error *err) {
    sample_sums own = {0};
    for (uint32_t i = 0; i < every_stream->streams; i++)
        sample_sums_add(&own, i, &every_stream->records[i], true);
    if (exact_sum_value(&own.sum) == exact_sum_value(&reported->sum) &&
        exact_sum_value(&own.squares) == exact_sum_value(&reported->squares))
        return true;
    return fail(err, STATUS_WRONG, "the streams' sums do not add up to their total");
}

static bool check_piece(void *data, const piece_request *request, const piece_result *result, error *err) {
    sampler_audit *self = data;
    const piece *p = &request->piece;
    const stream_window *first = &self->watches[0].after;
    if (!request->more && first->streams == p->streams && !check_total(first, &result->sums, err))
        return false;
    if (p->points > self->longest_replay) return true;
    for (int i = 0; i < WINDOWS; i++)
        if (!replay(self, &self->watches[i], p, err)) return false;
    return true;
}

bool audit_sampler(const audit *a, driver *d, piece_result *sum, error *err) {
    const bool many_streams = a->every_stream && job_streams(&d->config.job) > MOST_STREAMS_FOR_ONE_THREAD;
    const config other = audit_replay_config(&d->backend->info, &d->config, many_streams);
    launch_info unused;
    if (!a->cpu->prepare(a->cpu, &other, &unused, err)) return false;
    sampler_audit self = {a, d, SAMPLES_IN_COMPARISON, .comparison = comparison_start(&d->config)};
    if (a->every_stream && self.comparison.level == VERIFIED_EXACT)
        self.longest_replay = LONGEST_EXACT_REPLAY;
    const pass checking = {.fresh = true,
                           .end_points = SAMPLES_IN_COMPARISON,
                           .most_points = a->every_stream ? self.longest_replay : 0,
                           .observer = {ask_for_records, check_piece, &self},
                           .console = a->console,
                           .deadline_s = a->deadline_s};
    error outcome = {0};
    driver_checked_pass(d, &checking, sum, &outcome);
    comparison_judge(&self.comparison, err);
    error_take(err, &outcome);
    for (int i = 0; i < WINDOWS; i++) {
        free(self.watches[i].before.records);
        free(self.watches[i].after.records);
    }
    return !err->status;
}

bool audit_draws(const audit *a, backend *b, const config *c, error *err) {
    config test = *c;
    test.draws_alone = true;
    uint64_t streams = piece_widest(&c->job);
    if (b->info.has_cpu) streams = min_u64(streams, DRAWS_TEST_CPU_STREAMS);
    if (!b->info.gpu) test.job.block = 1;
    test.job.grid = divide_up(streams, test.job.block);
    /* Half of the streams draw one sample more. */
    test.job.points = job_streams(&test.job) * DRAWS_TEST_SAMPLES + job_streams(&test.job) / 2;
    const audit sampled = {.cpu = a->cpu};
    driver d;
    piece_result unused;
    if (!driver_start(&d, b, &test, err)) return false;
    if (audit_sampler(&sampled, &d, &unused, err)) return true;
    if (err->status == STATUS_WRONG) error_prefix(err, "the draws themselves are wrong");
    return false;
}
