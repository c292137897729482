/* The CPU's tuned loops leave each stream's record as the scalar loop does, and with the same bits however
 * the streams are grouped and cut. */
#include "tests/support/samplers.h"

#include "bench/sampler/cpu_code.h"
#include "cpu/kernels.h"

enum { STREAMS = 37, CASES = 12 }; /* the streams fill no whole number of vectors */

typedef struct {
    config config;
    sampler_function *function;
} kernel;

/* A range of streams and what each is to draw. */
typedef struct {
    sampler_args args;
    stream_record records[STREAMS];
} streams;

static kernel compiled(const user_sampler *s, int pair, math_id math, kernel_id id, isa_id isa) {
    kernel k = {{job_default(pair, 1, 1), id, isa}};
    k.config.job.sampler = s;
    k.config.job.math = math;
    error err = {0};
    k.function = cpu_code_compile(&k.config, &err);
    assert_no_error(err);
    return k;
}

/* Philox's count is put just short of a carry, into its own high word or into the block number's. */
static rng_state any_state(rng_id rng, uint64_t *random) {
    rng_state state = {{0}};
    if (rng == RNG_PHILOX) {
        state.w[0] = UINT32_MAX - (uint32_t)pick(random, 500);
        state.w[1] = pick(random, 2) ? 3 : (uint32_t)pick(random, 1 << 20);
        return state;
    }
    for (int i = 0; i < STATE_WORDS; i++) state.w[i] = 1 + (uint32_t)pick(random, MRG_M2 - 1);
    return state;
}

/* In the middle of a job, with spare normals in some streams. */
static streams any_streams(const job *j, uint32_t most_points, uint64_t *random) {
    const sampler_profile *profile = job_profile(j);
    streams s = {{.centre = profile->centre, .scale = profile->scale}};
    s.args.seed = pick(random, UINT64_MAX);
    s.args.first_stream = pick(random, UINT64_C(1) << 40);
    s.args.first_point = pick(random, 1000);
    s.args.streams = pick(random, 3) ? 1 + (uint32_t)pick(random, STREAMS) : 1;
    s.args.points = (uint32_t)pick(random, most_points);
    s.args.longer = (uint32_t)pick(random, s.args.streams + 1);
    for (uint32_t i = 0; i < s.args.streams; i++) {
        s.records[i].state = any_state(j->rng, random);
        s.records[i].has_spare = pick(random, 4) == 0;
        s.records[i].spare = s.records[i].has_spare ? 0.5 : 0;
    }
    return s;
}

static void run_piece(const kernel *k, sampler_args args, stream_record *records) {
    uint64_t heartbeat = 0;
    args.records = records;
    args.heartbeat = &heartbeat;
    k->function(&args);
    assert_true(heartbeat > 0 || args.points + args.longer == 0);
    for (uint32_t i = 0; i < args.streams; i++)
        assert_int_equal(records[i].drawn, args.points + (i < args.longer));
}

static streams run_whole(const kernel *k, streams s) {
    run_piece(k, s.args, s.records);
    return s;
}

static void run_range_in_slices(const kernel *k, streams *s, uint32_t from, uint32_t count,
                                uint64_t *random) {
    sampler_args slice = s->args;
    slice.first_stream += from;
    slice.streams = count;
    slice.longer = 0;
    for (uint32_t left = s->args.points; left; left -= slice.points) {
        slice.points = 1 + (uint32_t)pick(random, left);
        run_piece(k, slice, s->records + from);
        slice.first_point += slice.points;
    }
    slice.points = 0;
    slice.longer = s->args.longer > from ? (uint32_t)min_u64(s->args.longer - from, count) : 0;
    run_piece(k, slice, s->records + from);
}

static streams run_cut_up(const kernel *k, streams s, uint64_t *random) {
    for (uint32_t from = 0; from < s.args.streams;) {
        const uint32_t count = 1 + (uint32_t)pick(random, s.args.streams - from);
        run_range_in_slices(k, &s, from, count, random);
        from += count;
    }
    return s;
}

static void assert_same_place(const stream_record *a, const stream_record *b) {
    assert_memory_equal(&a->state, &b->state, sizeof a->state);
    assert_int_equal(a->has_spare, b->has_spare);
}

static void assert_same_bits(const streams *a, const streams *b) {
    for (uint32_t i = 0; i < a->args.streams; i++) {
        const stream_record *x = &a->records[i], *y = &b->records[i];
        assert_same_place(x, y);
        assert_true(x->spare == y->spare);
        assert_true(x->sum == y->sum && x->squares == y->squares);
        assert_true(x->run_sum == y->run_sum && x->run_squares == y->run_squares);
    }
}

/* libmvec is within 4 last places, which a long sample adds up. One wrong draw would be far beyond this. */
static void assert_same_but_for_rounding(const job *j, const streams *a, const streams *b) {
    const double share = j->precision == PRECISION_FLOAT ? 1e-4 : 1e-11;
    const double allowed = share * job_profile(j)->spread * sqrt(a->args.points + 1);
    for (uint32_t i = 0; i < a->args.streams; i++) {
        assert_same_place(&a->records[i], &b->records[i]);
        assert_near(a->records[i].spare, b->records[i].spare, share);
        assert_near(record_sum(&a->records[i]), record_sum(&b->records[i]), allowed);
    }
}

static void check_pair(const user_sampler *s, int pair, math_id math, isa_id isa, uint32_t most_points) {
    const kernel scalar = compiled(s, pair, math, KERNEL_SCALAR, isa);
    const kernel tuned = compiled(s, pair, math, KERNEL_TUNED, isa);
    const job *j = &tuned.config.job;
    uint64_t random = 17 + (uint64_t)pair;
    for (int i = 0; i < CASES; i++) {
        const streams start = any_streams(j, most_points, &random);
        const streams plain = run_whole(&scalar, start), whole = run_whole(&tuned, start);
        const streams cut = run_cut_up(&tuned, start, &random);
        assert_same_bits(&whole, &cut);
        if (job_profile(j)->verified[math] == VERIFIED_EXACT)
            assert_same_bits(&whole, &plain);
        else
            assert_same_but_for_rounding(j, &whole, &plain);
    }
}

/* Each pair takes a compilation, so a test has each generator in one precision, and the next has the other.
 */
static void check_generators(const user_sampler *s, precision_id of_xorwow, math_id math, isa_id isa,
                             uint32_t most_points) {
    for (int rng = 0; rng < RNG_COUNT; rng++)
        check_pair(s, pair_of(rng, ((int)of_xorwow + rng) % PRECISION_COUNT), math, isa, most_points);
}

/* So that a machine with AVX-512 tests both widths. */
static isa_id narrower_isa(void) { return cpu_kernels_for(ISA_AVX2) ? ISA_AVX2 : cpu_best_isa(); }

/* Enough for a lone stream to spread over sixteen lanes. */
enum { LONG_STREAM = 3000, SHORT_STREAM = 20 };

TEST(planned_draws_of_every_kind) {
    const user_sampler *s = fixture("planned");
    assert_string_equal(s->facts.profiles[PRECISION_FLOAT].calls, "bnununu");
    check_generators(s, PRECISION_FLOAT, MATH_DEFAULT, cpu_best_isa(), LONG_STREAM);
}

/* The trial is made to have missed the strays, as it would miss rarer ones. */
TEST(samples_that_stray_from_the_plan) {
    user_sampler *s = fixture("strays");
    for (precision_id precision = 0; precision < PRECISION_COUNT; precision++) {
        sampler_profile *profile = &s->facts.profiles[precision];
        strcpy(profile->calls, "bnu");
        profile->bits = 1;
        profile->normals = 1;
        profile->uniforms = 1;
    }
    check_generators(s, PRECISION_DOUBLE, MATH_FAST, cpu_best_isa(), LONG_STREAM);
}

TEST(samples_longer_than_a_batch) {
    check_generators(fixture("long_walk"), PRECISION_FLOAT, MATH_DEFAULT, narrower_isa(), SHORT_STREAM);
}

TEST(strict_arithmetic_has_the_scalar_loops_bits) {
    const user_sampler *s = fixture("arithmetic");
    assert_int_equal(s->facts.profiles[PRECISION_FLOAT].verified[MATH_STRICT], VERIFIED_EXACT);
    check_generators(s, PRECISION_FLOAT, MATH_STRICT, narrower_isa(), LONG_STREAM);
}

/* The spare normal is the next sample's first, so a NaN can be planted in one stream. */
TEST(a_nan_stays_in_its_own_lane) {
    enum { SPOILED = 5 };
    const kernel tuned = compiled(fixture("planned"), 0, MATH_DEFAULT, KERNEL_TUNED, cpu_best_isa());
    uint64_t random = 5;
    streams s = any_streams(&tuned.config.job, 1, &random);
    s.args.streams = STREAMS;
    s.args.points = SHORT_STREAM;
    for (int i = 0; i < STREAMS; i++)
        s.records[i] = (stream_record){.has_spare = 1, .spare = 1, .state = any_state(RNG_XORWOW, &random)};
    s.records[SPOILED].spare = NAN;
    s = run_whole(&tuned, s);
    for (int i = 0; i < STREAMS; i++) assert_int_equal(isnan(record_sum(&s.records[i])) != 0, i == SPOILED);
}

TEST(mrg32k3a_at_the_edges_of_its_moduli) {
    const int pair = pair_of(RNG_MRG32K3A, PRECISION_FLOAT);
    const kernel scalar = compiled(fixture("arithmetic"), pair, MATH_STRICT, KERNEL_SCALAR, narrower_isa());
    const kernel tuned = compiled(fixture("arithmetic"), pair, MATH_STRICT, KERNEL_TUNED, narrower_isa());
    rng_state first = mrg_edge_states[0];
    assert_int_equal(mrg_next(&first), MRG_M1);
    streams s = {{.streams = COUNT_OF(mrg_edge_states), .points = 1, .scale = 1}};
    for (size_t i = 0; i < COUNT_OF(mrg_edge_states); i++) s.records[i].state = mrg_edge_states[i];
    const streams plain = run_whole(&scalar, s), vectors = run_whole(&tuned, s);
    assert_same_bits(&plain, &vectors);
}

RUN_TESTS(T(planned_draws_of_every_kind), T(samples_that_stray_from_the_plan), T(samples_longer_than_a_batch),
          T(strict_arithmetic_has_the_scalar_loops_bits), T(a_nan_stays_in_its_own_lane),
          T(mrg32k3a_at_the_edges_of_its_moduli))
