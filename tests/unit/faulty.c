/* A back end with the usual bugs, and what verification, teams and check make of it. */
#include "tests/support/unit.h"

#include "bench/check/verdict.h"
#include "bench/devices/share.h"
#include "bench/devices/team.h"
#include "bench/measure/meter.h"
#include "cpu/cpu.h"

#include <unistd.h>

typedef enum {
    SOUND,
    SHARED_STREAM,
    DIRTY_SUM,
    DROPPED_WARP,
    NARROW_SUM,
    NO_WORK,
    ONE_POINT_OFF,
    WRONG_ONCE,
    WRONG_AT_THE_END,
    SLOW,
    DIES
} bug;

typedef struct {
    backend base;
    backend *cpu;
    bug bug;
    int runs;
    bool slowed_by_verification;
} faulty;

static bool faulty_prepare(backend *self, const config *c, launch_info *launch, error *err) {
    backend *cpu = ((faulty *)self)->cpu;
    const bool ok = cpu->prepare(cpu, &(config){c->job, KERNEL_TUNED}, launch, err);
    launch->part_points = 1 << 16;
    return ok;
}

static bool faulty_run(backend *self, const piece_request *request, piece_result *result, error *err) {
    faulty *f = (faulty *)self;
    const piece *p = &request->piece;
    f->runs++;
    if (f->bug == DIES && f->runs > 3) return fail(err, STATUS_FAILED, "the card fell off the bus");
    uint32_t *each = allocate(p->streams, sizeof *each);
    f->cpu->run(f->cpu, &(piece_request){*p, .stream_hits = each}, result, err);
    result->hits = f->bug == DIRTY_SUM;
    for (uint32_t i = 0; i < p->streams; i++) {
        if (f->bug == SHARED_STREAM) each[i] = each[0];
        if (f->bug == WRONG_AT_THE_END && p->first_point + p->points == 30000) each[i]--;
        if (f->bug == NO_WORK) each[i] = 0;
        if (f->bug == ONE_POINT_OFF && p->first_stream + i == 77 && !p->first_point)
            each[i]--; /* as a contracted FMA does */
        if (f->bug != DROPPED_WARP || i < p->streams / 32 * 32) result->hits += each[i];
    }
    if (f->bug == NARROW_SUM) result->hits = (uint16_t)result->hits; /* a 32-bit count, on a smaller scale */
    if (f->bug == WRONG_ONCE && f->runs == 7) result->hits++;
    if (f->bug == SLOW) {
        usleep(10000);
        result->wall_s += 0.01;
    }
    result->count_s = (f->bug == SLOW ? 1.1e-9 : 1e-9) * (double)piece_total_points(p);
    if (request->stream_hits && f->slowed_by_verification) result->count_s *= 2;
    if (request->stream_hits) memcpy(request->stream_hits, each, p->streams * sizeof *each);
    free(each);
    return true;
}

static void faulty_close(backend *self) {
    ((faulty *)self)->cpu->close(((faulty *)self)->cpu);
    free(self);
}

static backend *faulty_open(bug which, int number) {
    faulty *f = allocate(1, sizeof *f);
    *f = (faulty){{{.name = "Faulty", .gpu = true, .pi_kernels = ~0u, .members = 1, .ranks = 1},
                   NULL,
                   faulty_prepare,
                   faulty_run,
                   faulty_close},
                  cpu_open(1),
                  which};
    snprintf(f->base.info.id, sizeof f->base.info.id, "gpu:%d", number);
    snprintf(f->base.info.uuid, sizeof f->base.info.uuid, "%d", number);
    return &f->base;
}

static const config small = {{RNG_PHILOX, PRECISION_FLOAT, 5, 3, 100, 1000003}, KERNEL_TUNED};

/* Closes the back end. */
static error measured_with(backend *b, const config *c, const effort *e, row *made) {
    console notices = console_new();
    meter *m = meter_open(NULL, &notices);
    meter_note_busy(m, b);
    error err = {0};
    meter_measure(m, b, c, e, made, &err);
    b->close(b);
    meter_close(m);
    return err;
}

static error measured(backend *b, const config *c, bool full, row *made) {
    return measured_with(b, c, &(effort){.cap_s = 10, .once_s = 10, .verify_every_stream = full}, made);
}

/* So short that every job counts as long, and verification leaves off after its first piece. */
static const effort in_a_hurry = {.cap_s = 1e-9, .once_s = 1e-9};

TEST(no_reported_time_has_verification_in_it) {
    const effort efforts[] = {
        in_a_hurry, {.cap_s = 10, .once_s = 10}, {.once_s = 1e-9, .verify_every_stream = true}};
    for (size_t i = 0; i < COUNT_OF(efforts); i++) {
        backend *b = faulty_open(SOUND, 0);
        ((faulty *)b)->slowed_by_verification = true;
        row made;
        assert_string_equal(measured_with(b, &small, &efforts[i], &made).message, "");
        assert_near(made.points_per_s, 1e9, 1);
    }
}

TEST(a_job_that_is_timed_once_is_still_verified) {
    static const bug bugs[] = {SHARED_STREAM, DIRTY_SUM, DROPPED_WARP, NARROW_SUM, NO_WORK, WRONG_AT_THE_END};
    config long_streams = small;
    long_streams.job.grid = 1;
    long_streams.job.points = 3000000;
    for (size_t i = 0; i < COUNT_OF(bugs); i++) {
        row made;
        assert_int_equal(measured_with(faulty_open(bugs[i], 0), &long_streams, &in_a_hurry, &made).status,
                         STATUS_WRONG);
    }
}

TEST(verification_passes_sound_work) {
    row made;
    assert_string_equal(measured(faulty_open(SOUND, 0), &small, true, &made).message, "");
    assert_int_equal(made.status, ROW_OK);
    assert_near(made.points_per_s, 1e9, 1);
}

TEST(verification_notices_each_bug_in_short_and_long_streams) {
    static const bug bugs[] = {SHARED_STREAM, DIRTY_SUM, DROPPED_WARP, NARROW_SUM, NO_WORK, WRONG_ONCE};
    for (size_t i = 0; i < 2 * COUNT_OF(bugs); i++) {
        config c = small;
        if (i % 2) c.job.grid = 1;
        row made;
        assert_int_equal(measured(faulty_open(bugs[i / 2], 0), &c, false, &made).status, STATUS_WRONG);
        assert_int_equal(made.status, ROW_WRONG);
        assert_true(isnan(made.points_per_s) && isnan(made.time.median));
    }
}

TEST(full_verification_notices_one_point) {
    row made;
    assert_mentions(measured(faulty_open(ONE_POINT_OFF, 0), &small, true, &made).message, "stream 77 had");
}

TEST(a_slow_member_takes_a_small_share) {
    backend *team = team_open((backend *[]){faulty_open(SOUND, 0), faulty_open(SLOW, 1)}, 2),
            *alone = cpu_open(1);
    config c = small;
    c.job.points = 4000000;
    assert_int_equal(count_job(team, &c, UINT32_MAX), count_job(alone, &c, UINT32_MAX));
    assert_int_equal(team->members[0].points + team->members[1].points, c.job.points);
    assert_true(team->members[1].points < team->members[0].points);
    team->close(team);
    alone->close(alone);
}

TEST(a_job_too_small_to_cut_finely_is_shared_by_the_last_rates) {
    backend *team = team_open((backend *[]){faulty_open(SOUND, 0), faulty_open(SLOW, 1)}, 2),
            *alone = cpu_open(1);
    config c = small;
    c.job.grid = 1;
    c.job.points = 600000;
    assert_int_equal(count_job(team, &c, 60000), count_job(alone, &c, UINT32_MAX));
    assert_true(team->members[1].points < c.job.points / 3);
    team->close(team);
    alone->close(alone);
}

TEST(equal_jobs_must_have_equal_counts) {
    answer_book book = {0};
    error err = {0};
    const job first = {.grid = 2, .block = 8, .points = 9}, other = {.grid = 2, .block = 9, .points = 9};
    const job same_streams = {.grid = 4, .block = 4, .points = 9};
    assert_true(answer_book_check(&book, &first, &(answer){7}, "gpu:0", KERNEL_TUNED, &err));
    assert_true(answer_book_check(&book, &other, &(answer){6}, "cpu", KERNEL_TUNED, &err));
    assert_false(answer_book_check(&book, &same_streams, &(answer){6}, "cpu", KERNEL_SCALAR, &err));
    assert_mentions(err.message, "7 from gpu:0 tuned, but 6 from cpu scalar");
    answer_book_free(&book);
}

TEST(a_replay_is_never_by_a_kernel_that_the_device_ran) {
    const device_info with_cpu[] = {{.has_cpu = true}, {.has_cpu = true, .gpu = true}};
    const kernel_id kernels[] = {KERNEL_SCALAR, KERNEL_TUNED};
    for (size_t d = 0; d < COUNT_OF(with_cpu); d++)
        for (size_t k = 0; k < COUNT_OF(kernels); k++) {
            const config c = {.kernel = kernels[k]};
            assert_int_not_equal(audit_replay_config(&with_cpu[d], &c, true).kernel, kernels[k]);
            assert_int_not_equal(audit_replay_config(&with_cpu[d], &c, false).kernel, kernels[k]);
        }
}

TEST(costly_seeding_is_shared_out_so_that_no_stream_is_seeded_twice) {
    const share_rule rule = {
        .sharers = 2, .fill = 1 << 23, .busy_streams = 512 * 132, .block = 256, .multiprocessors = 132};
    const piece whole = {.streams = 540672, .points = 18495, .longer = 7};
    /* Rates that differ a little still give equal cards equal halves. */
    const piece first = share_part(&rule, &whole, 0, 32500),
                second = share_part(&rule, &whole, 32500, SHARE_UNITS);
    assert_true(first.streams == 270336 && second.first_stream == 270336 && second.streams == 270336);
    assert_int_equal(piece_total_points(&first) + piece_total_points(&second), piece_total_points(&whole));
}

TEST(a_member_that_dies_fails_the_row_by_name) {
    row made;
    const error err = measured(team_open((backend *[]){faulty_open(SOUND, 0), faulty_open(DIES, 1)}, 2),
                               &small, false, &made);
    assert_mentions(err.message, "member 2, gpu:1: the card fell off");
    assert_int_equal(made.status, ROW_FAILED);
}

static void check_cards(const bug *bugs, size_t count, const status_code *wanted) {
    soak_plan plan = {.duration_s = 1e-3};
    backend *cpu = cpu_open(1);
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
        plan.configs[pair] = (config){job_default(pair, 1, 10000), KERNEL_TUNED};
        plan.hits[pair] = count_job(cpu, &plan.configs[pair], UINT32_MAX);
    }
    cpu->close(cpu);
    recorder r = {0};
    soak_result soaks[8];
    verdict verdicts[8];
    for (size_t i = 0; i < count; i++) {
        backend *b = faulty_open(bugs[i], (int)i);
        if (bugs[i] == WRONG_ONCE)
            ((faulty *)b)->runs = 5; /* so that the wrong run is not an untimed first launch */
        soaks[i] = (soak_result){b->info};
        soak(b, &plan, (soak_listener){0}, &soaks[i]);
        b->close(b);
        verdicts[i] = verdict_of_counts(&r, &plan, &soaks[i]);
    }
    verdicts_judge_speed(verdicts, count, 0.05);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(verdicts[i].fault.status, wanted[i]);
        assert_int_equal(isnan(verdicts[i].points_per_s) != 0,
                         wanted[i] == STATUS_WRONG || wanted[i] == STATUS_FAILED);
    }
    recorder_free(&r);
}

TEST(check_names_the_slow_the_wrong_and_the_dead) {
    check_cards((bug[]){SOUND, SLOW, WRONG_ONCE, DIES, SOUND}, 5,
                (status_code[]){STATUS_OK, STATUS_SLOW, STATUS_WRONG, STATUS_FAILED, STATUS_OK});
}

TEST(cards_that_agree_on_no_work_all_fail) {
    check_cards((bug[]){NO_WORK, NO_WORK}, 2, (status_code[]){STATUS_WRONG, STATUS_WRONG});
}

RUN_TESTS(T(no_reported_time_has_verification_in_it), T(a_job_that_is_timed_once_is_still_verified),
          T(a_replay_is_never_by_a_kernel_that_the_device_ran),
          T(costly_seeding_is_shared_out_so_that_no_stream_is_seeded_twice),
          T(verification_passes_sound_work), T(verification_notices_each_bug_in_short_and_long_streams),
          T(full_verification_notices_one_point), T(a_slow_member_takes_a_small_share),
          T(a_job_too_small_to_cut_finely_is_shared_by_the_last_rates), T(equal_jobs_must_have_equal_counts),
          T(a_member_that_dies_fails_the_row_by_name), T(check_names_the_slow_the_wrong_and_the_dead),
          T(cards_that_agree_on_no_work_all_fail))
