/* Every kernel on every device gives a sampler cuRAND's numbers, and the same bits however the job is cut. */
#include "tests/support/samplers.h"

#include "bench/text/file.h"

/* Longer jobs take the CPU seconds each, so it runs them only if EVERY_COUNT is set. */
#define MOST_QUICK_DRAWS 2e7
enum { KNOWN_COUNTS = 90, KNOWN_ESTIMATES = 84 };

typedef struct {
    job job;
    answer wanted;
} known_job;

typedef void known_reader(char *const *cells, known_job *known);

/* From the cells rng, precision, seed, grid, block and points. */
static job job_in(char *const *cells, const char *sampler) {
    return (job){.rng = (rng_id)text_find(rng_names, cells[0]),
                 .precision = (precision_id)text_find(precision_names, cells[1]),
                 .seed = strtoull(cells[2], NULL, 0),
                 .grid = strtoull(cells[3], NULL, 0),
                 .block = strtoull(cells[4], NULL, 0),
                 .points = strtoull(cells[5], NULL, 0),
                 .sampler = example(sampler)};
}

static void read_count(char *const *cells, known_job *known) {
    known->job = job_in(cells, "pi");
    known->wanted = (answer){.estimate = 4 * strtod(cells[6], NULL) / (double)known->job.points, NAN};
}

static void read_estimate(char *const *cells, known_job *known) {
    known->job = job_in(cells + 1, cells[0]);
    known->wanted = (answer){.estimate = strtod(cells[7], NULL), strtod(cells[8], NULL)};
}

static void read_known_jobs(const char *path, known_reader *read_row, known_job *jobs, size_t count) {
    contents file;
    assert_true(file_read(path, 1 << 20, &file, &(error){0}));
    text_list lines = text_split_lines(file.bytes);
    assert_int_equal(lines.count, 1 + count);
    for (size_t i = 0; i < count; i++) {
        text_list cells = text_split(lines.items[1 + i], ',');
        read_row(cells.items, &jobs[i]);
        text_list_free(&cells);
    }
    text_list_free(&lines);
    free(file.bytes);
}

static bool is_of(const known_job *known, const char *name) {
    return text_equal(known->job.sampler->facts.name, name);
}

static bool is_right(const known_job *known, answer given) {
    const answer *wanted = &known->wanted;
    double allowed = 1e-6 * wanted->estimate, allowed_in_error = 1e-4 * wanted->std_error;
    if (is_of(known, "pi.c") || is_of(known, "euler.c")) allowed = 0;
    if (is_of(known, "slab.c")) { /* it may flip a rare branch */
        allowed = wanted->std_error / 2;
        allowed_in_error = wanted->std_error / 100;
    }
    const bool error_is_right =
        isnan(wanted->std_error) || fabs(given.std_error - wanted->std_error) <= allowed_in_error;
    return error_is_right && fabs(given.estimate - wanted->estimate) <= allowed;
}

static bool is_worth_running(const backend *b, const job *j) {
    return b->info.gpu || getenv("EVERY_COUNT") ||
           (double)j->points * job_profile(j)->draws <= MOST_QUICK_DRAWS;
}

static void check_known_jobs(backend *b, const known_job *jobs, size_t count) {
    compile_list list = {0};
    for (size_t i = 0; i < count * KERNELS_ON_A_DEVICE; i++)
        compile_list_add(&list, b, &(config){jobs[i % count].job, kernel_of(b, i / count)});
    compile_all(&list);
    size_t right = 0, wrong = 0;
    for (size_t i = 0; i < count * KERNELS_ON_A_DEVICE; i++) {
        const known_job *known = &jobs[i % count];
        const config c = {known->job, kernel_of(b, i / count)};
        if (!is_worth_running(b, &c.job)) continue;
        const answer given = answer_in_slices(b, &c, 0);
        if (is_right(known, given)) {
            right++;
            continue;
        }
        wrong++;
        print_config(b, &c);
        printf("%.17g +- %g, not %.17g +- %g\n", given.estimate, given.std_error, known->wanted.estimate,
               known->wanted.std_error);
    }
    assert_int_equal(wrong, 0);
    assert_true(right >= count);
}

static void known_counts(const char *device) {
    backend *b = open_or_skip(device);
    known_job jobs[KNOWN_COUNTS];
    read_known_jobs("tests/data/curand-counts.csv", read_count, jobs, KNOWN_COUNTS);
    check_known_jobs(b, jobs, KNOWN_COUNTS);
    b->close(b);
}
TEST(pi_as_a_sampler_gives_the_known_counts_on_the_cpu) { known_counts("cpu"); }
TEST(pi_as_a_sampler_gives_the_known_counts_on_the_gpu) { known_counts("gpu"); }

static void known_estimates(const char *device) {
    backend *b = open_or_skip(device);
    known_job jobs[KNOWN_ESTIMATES];
    read_known_jobs("tests/data/curand-estimates.csv", read_estimate, jobs, KNOWN_ESTIMATES);
    check_known_jobs(b, jobs, KNOWN_ESTIMATES);
    b->close(b);
}
TEST(examples_give_curands_estimates_on_the_cpu) { known_estimates("cpu"); }
TEST(examples_give_curands_estimates_on_the_gpu) { known_estimates("gpu"); }

/* The same streams in other blocks, slices and threads. */
static answer answer_when_recut(backend *b, config c, uint64_t *random) {
    static const uint64_t blocks[] = {1, 2, 3, 32, 33, 48, 96, 176, 352};
    const uint64_t streams = job_streams(&c.job), block = blocks[pick(random, COUNT_OF(blocks))];
    if (streams % block == 0) {
        c.job.grid = streams / block;
        c.job.block = block;
    }
    c.threads = 1 + (uint32_t)pick(random, FEWEST_TEST_THREADS);
    return answer_in_slices(b, &c, 1 + (uint32_t)pick(random, 150));
}

/* These draw a varying number of values, but for european.c, whose loop is unrolled and has a spare normal.
 */
static void same_bits_however_cut(const char *whole_device, const char *cut_device) {
    enum { CASES = 120, EVERY_BLOCK_DIVIDES = 1056 };
    backend *whole = open_or_skip(whole_device), *cut = open_or_skip(cut_device);
    const user_sampler *samplers[] = {fixture("varying"), example("slab"), example("euler"),
                                      fixture("seldom_more"), example("european")};
    config cases[CASES];
    compile_list list = {0};
    uint64_t random = 3;
    for (size_t i = 0; i < CASES; i++) {
        job j = job_default((int)(i % PAIR_COUNT), pick(&random, UINT64_MAX), 1);
        j.sampler = samplers[i / PAIR_COUNT % COUNT_OF(samplers)];
        j.grid = pick(&random, 3) ? EVERY_BLOCK_DIVIDES : 1 + pick(&random, 100);
        j.block = 1;
        j.points = 2 + pick(&random, j.grid * 200);
        cases[i] = (config){j, kernel_of(whole, i / (CASES / KERNELS_ON_A_DEVICE))};
        compile_list_add(&list, whole, &cases[i]);
    }
    compile_all(&list);
    size_t wrong = 0;
    for (size_t i = 0; i < CASES; i++) {
        const answer first = answer_in_slices(whole, &cases[i], 0);
        const answer again = answer_when_recut(cut, cases[i], &random);
        if (first.estimate == again.estimate && first.std_error == again.std_error) continue;
        wrong++;
        print_config(cut, &cases[i]);
        printf("%a +- %a, not %a +- %a\n", again.estimate, again.std_error, first.estimate, first.std_error);
    }
    assert_int_equal(wrong, 0);
    whole->close(whole);
    cut->close(cut);
}
TEST(same_bits_however_cut_on_the_cpu) { same_bits_however_cut("cpu", "cpu"); }
TEST(same_bits_in_a_cpu_team) { same_bits_however_cut("cpu", "cpu+cpu+cpu"); }
TEST(same_bits_however_cut_on_the_gpu) { same_bits_however_cut("gpu", "gpu"); }
TEST(same_bits_in_a_team_of_cards) { same_bits_however_cut("gpu", "gpu:0+gpu:0"); }

enum { EDGE_STREAMS = COUNT_OF(mrg_edge_states) };

static void draw_from(backend *b, const config *c, uint32_t points, stream_record records[EDGE_STREAMS]) {
    const stream_window all = {0, EDGE_STREAMS, records};
    const piece_request request = {.piece = {0, 64, EDGE_STREAMS, points}, .start = all, .windows = {all}};
    error err = {0};
    if (b->prepare(b, c, &(launch_info){0}, &err)) b->run(b, &request, &(piece_result){0}, &err);
    assert_no_error(err);
}

/* The GPU keeps this generator's state as products, and must get each word back out of them. */
TEST(mrg32k3a_saves_its_state_at_the_edges_of_its_moduli_on_the_gpu) {
    backend *gpu = open_or_skip("gpu"), *cpu = open_or_skip("cpu");
    job j = job_default(pair_of(RNG_MRG32K3A, PRECISION_FLOAT), 1, 1000);
    j.sampler = example("european");
    j.grid = 1;
    j.block = EDGE_STREAMS;
    for (uint32_t points = 1; points <= 4; points++) {
        stream_record wanted[EDGE_STREAMS] = {0}, given[EDGE_STREAMS];
        for (int i = 0; i < EDGE_STREAMS; i++) wanted[i].state = mrg_edge_states[i];
        memcpy(given, wanted, sizeof given);
        draw_from(cpu, &(config){j, KERNEL_SCALAR, ISA_GENERIC}, points, wanted);
        draw_from(gpu, &(config){j, KERNEL_TUNED}, points, given);
        for (int i = 0; i < EDGE_STREAMS; i++)
            assert_memory_equal(&given[i].state, &wanted[i].state, sizeof(rng_state));
    }
    gpu->close(gpu);
    cpu->close(cpu);
}

/* It both multiplies and adds, so only strict math makes it exact. */
static void strict_math_gives_the_same_bits(const char *device) {
    backend *b = open_or_skip(device), *cpu = open_or_skip("cpu");
    for (precision_id precision = 0; precision < PRECISION_COUNT; precision++) {
        job j = job_default(pair_of(precision ? RNG_MRG32K3A : RNG_PHILOX, precision), 5, 200003);
        j.sampler = fixture("arithmetic");
        j.math = MATH_STRICT;
        assert_int_equal(job_profile(&j)->verified[MATH_STRICT], VERIFIED_EXACT);
        assert_int_equal(job_profile(&j)->verified[MATH_DEFAULT], VERIFIED_ROUNDING);
        const answer wanted = answer_in_slices(cpu, &(config){j, KERNEL_SCALAR, ISA_GENERIC}, 0);
        for (int k = 0; k < KERNELS_ON_A_DEVICE; k++)
            assert_near(answer_in_slices(b, &(config){j, kernel_of(b, k)}, 0).estimate, wanted.estimate, 0);
    }
    b->close(b);
    cpu->close(cpu);
}
TEST(strict_math_gives_the_same_bits_on_the_cpu) { strict_math_gives_the_same_bits("cpu"); }
TEST(strict_math_gives_the_same_bits_on_the_gpu) { strict_math_gives_the_same_bits("gpu"); }

RUN_TESTS(T(pi_as_a_sampler_gives_the_known_counts_on_the_cpu),
          T(pi_as_a_sampler_gives_the_known_counts_on_the_gpu), T(examples_give_curands_estimates_on_the_cpu),
          T(examples_give_curands_estimates_on_the_gpu), T(same_bits_however_cut_on_the_cpu),
          T(same_bits_in_a_cpu_team), T(mrg32k3a_saves_its_state_at_the_edges_of_its_moduli_on_the_gpu),
          T(same_bits_however_cut_on_the_gpu), T(same_bits_in_a_team_of_cards),
          T(strict_math_gives_the_same_bits_on_the_cpu), T(strict_math_gives_the_same_bits_on_the_gpu))
