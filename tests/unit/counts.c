/* Every kernel on every device gives cuRAND's counts, however the job is cut. */
#include "tests/support/unit.h"

#include "bench/devices/open.h"
#include "bench/measure/audit.h"
#include "cpu/cpu.h"
#include "cpu/kernels.h"
#include "kernels/gpu.h"

static const config gpu_kernels[] = {{.kernel = KERNEL_NAIVE},
                                     {.kernel = KERNEL_CURAND},
                                     {.kernel = KERNEL_TUNED, .path = PATH_FP64},
                                     {.kernel = KERNEL_TUNED, .path = PATH_INTEGER}};

static backend *open_or_skip(const char *name) {
    error err = {0};
    if (strstr(name, "gpu") && !gpu_look().count) skip();
    backend *b = device_open(name, 3, &err);
    assert_string_equal(err.message, "");
    return b;
}

/* Returns how many there are. */
static size_t kernels_of(const backend *b, config *all) {
    size_t count = 0;
    for (size_t k = 0; b->info.gpu && k < COUNT_OF(gpu_kernels); k++)
        if (device_runs(&b->info, gpu_kernels[k].kernel, false)) all[count++] = gpu_kernels[k];
    for (isa_id isa = ISA_BEST + 1; !b->info.gpu && isa < ISA_COUNT; isa++) {
        if (!cpu_kernels_for(isa)) continue;
        all[count++] = (config){.kernel = KERNEL_TUNED, .isa = isa};
        if (isa == b->info.isa || isa == ISA_GENERIC)
            all[count++] = (config){.kernel = KERNEL_SCALAR, .isa = isa};
    }
    return count;
}

static void known_counts(const char *device) {
    backend *b = open_or_skip(device);
    config kernels[8];
    for (size_t k = kernels_of(b, kernels); k--;) {
        const bool best = kernels[k].isa == b->info.isa,
                   every =
                       b->info.gpu || (getenv("EVERY_COUNT") && (best || kernels[k].kernel == KERNEL_TUNED));
        const uint64_t most = every                                ? UINT64_MAX
                              : kernels[k].kernel == KERNEL_SCALAR ? 1300000
                              : best                               ? 512000000
                                                                   : 70000000;
        assert_in_range(check_known_counts(b, kernels[k], most), every ? 90 : 48, 90);
    }
    b->close(b);
}
TEST(cpu_gives_the_known_counts) { known_counts("cpu"); }
TEST(gpu_gives_the_known_counts) { known_counts("gpu"); }

static job random_job(uint64_t *random) {
    static const uint64_t blocks[] = {1, 2, 31, 32, 33, 48, 100, 256, 1000};
    const int pair = (int)pick(random, PAIR_COUNT);
    job j = job_default(pair, pick(random, UINT64_MAX) << pick(random, 2), 1);
    j.grid = 1 + pick(random, 7);
    j.block = blocks[pick(random, COUNT_OF(blocks))];
    j.points = 1 + pick(random, UINT64_C(2) << pick(random, 19));
    return j;
}

/* Some pieces lie past stream 2^32 or point 2^32. */
static void pieces_match_the_oracle(const char *device) {
    if (!oracle_exists()) skip();
    backend *b = open_or_skip(device);
    config kernels[8];
    const size_t count = kernels_of(b, kernels);
    uint64_t random = 1;
    for (int i = 0; i < 150; i++) {
        job j = random_job(&random);
        j.grid = JOB_MAX_STREAMS / j.block, j.points = JOB_MAX_POINTS;
        j.block = min_u64(j.block, 512);
        piece p = {pick(&random, 3) ? pick(&random, 5000)
                                    : pick(&random, 1 << 18) << 32 | pick(&random, INT32_MAX),
                   pick(&random, 2) ? 0 : pick(&random, 1 << 20) << 32 | 2 * pick(&random, 1 << 30),
                   1 + (uint32_t)pick(&random, 200)};
        p.points = (uint32_t)pick(&random, 1 + (UINT64_C(200000) >> pick(&random, 10)) / p.streams);
        p.longer = (uint32_t)pick(&random, p.streams) + !p.points;
        uint32_t wanted[200], got[200];
        for (uint32_t s = 0; s < p.streams; s++)
            wanted[s] = oracle_count(&j, p.first_stream + s, p.first_point, piece_stream_points(&p, s));
        for (size_t k = 0; k < count; k++) {
            error err = {0};
            kernels[k].job = j;
            assert_true(b->prepare(b, &kernels[k], &(launch_info){0}, &err) &&
                        b->run(b, &(piece_request){p, .stream_hits = got}, &(piece_result){0}, &err));
            assert_memory_equal(got, wanted, p.streams * sizeof *got);
        }
    }
    b->close(b);
}
TEST(cpu_streams_match_curands_headers) { pieces_match_the_oracle("cpu"); }
TEST(gpu_streams_match_curands_headers) { pieces_match_the_oracle("gpu"); }

static void any_split(const char *device) {
    backend *b = open_or_skip(device), *plain = cpu_open(1);
    config kernels[8];
    const size_t count = kernels_of(b, kernels);
    uint64_t random = 2;
    for (int i = 0; i < 150; i++) {
        config c = kernels[pick(&random, count)];
        c.job = random_job(&random);
        c.threads = 1 + (uint32_t)pick(&random, 3);
        const uint64_t hits = count_job(b, &c, 2 + c.job.points / (1 + pick(&random, 20)));
        if (hits != UINT64_MAX ||
            c.kernel != KERNEL_NAIVE) /* which has too many registers for a large block */
            assert_int_equal(hits, count_job(plain, &(config){c.job, KERNEL_SCALAR}, UINT32_MAX));
    }
    b->close(b);
    plain->close(plain);
}
TEST(any_split_on_the_cpu) { any_split("cpu"); }
TEST(any_split_in_a_cpu_team) { any_split("cpu+cpu+cpu"); }
TEST(any_split_on_the_gpu) { any_split("gpu"); }
TEST(any_split_in_a_team_of_cards) { any_split("gpu:0+gpu:0"); }
TEST(any_split_in_a_mixed_team) { any_split("gpu:0+cpu+gpu:0"); }

TEST(gpu_takes_every_block) {
    backend *gpu = open_or_skip("gpu"), *cpu = cpu_open(1);
    for (uint64_t block = 1; block <= gpu->info.max_block; block++)
        for (size_t k = 0; k < COUNT_OF(gpu_kernels); k++) {
            config c = gpu_kernels[k];
            c.job = job_default((int)(block + k) % PAIR_COUNT, block, 1);
            c.job.grid = block % 16 == 1   ? 70000 / block + 1
                         : block % 16 == 2 ? 700
                                           : 3,
            c.job.block = block, c.job.points = job_streams(&c.job) * 101 + block / 2;
            const uint64_t hits = count_job(gpu, &c, UINT32_MAX);
            if (hits != UINT64_MAX || c.kernel != KERNEL_NAIVE)
                assert_int_equal(hits, count_job(cpu, &(config){c.job, KERNEL_TUNED}, UINT32_MAX));
        }
    gpu->close(gpu);
    cpu->close(cpu);
}

TEST(cpu_screen_is_exact_beside_the_circle) {
    for (isa_id isa = ISA_BEST + 1; isa < ISA_COUNT; isa++)
        if (cpu_kernels_for(isa))
            assert_true(check_circle(count_state_on_cpu, (config){.isa = isa}, 4200) > 25000);
}

TEST(gpu_screen_is_exact_beside_the_circle) {
    if (!gpu_look().count) skip();
    for (gpu_path_id path = PATH_FP64; path < PATH_COUNT; path++)
        for (uint32_t warps = 4; warps <= 16; warps *= 2)
            assert_true(check_circle(count_state_on_gpu, (config){.path = path, .threads = warps}, 2100) >
                        12000);
}

/* The sum of squares rounds to just above 1 unless y * y is rounded first, and the reverse. */
TEST(the_hit_rule_rounds_y_squared_alone) {
    size_t differ = 0;
    for (int i = 1; i < 4000; i++) {
        const float x = (float)i / 4000, y = nextafterf((float)sqrt(1 - (double)x * x), 2);
        const float square = (float)((double)y * y);
        const bool wanted = (float)((double)x * x + square) <= 1;
        assert_int_equal(hit_float(x, y), wanted);
        differ += wanted != ((float)((double)y * y + (float)((double)x * x)) <= 1);
    }
    assert_true(differ > 0);
    const job telling = job_default(pair_of(RNG_PHILOX, PRECISION_FLOAT), 1234, 1);
    if (oracle_exists()) assert_int_equal(oracle_count(&telling, 0, AUDIT_TELLING_POINT, 1), 0);
}

TEST(errors_over_200_seeds_have_unit_variance) {
    backend *cpu = cpu_open(2);
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
        double squares = 0;
        for (uint64_t seed = 1; seed <= 200; seed++) {
            const config c = {job_default(pair, seed, 50000), KERNEL_TUNED};
            squares += pow(
                (job_estimate(count_job(cpu, &c, UINT32_MAX), 50000) - PI) / job_standard_error(50000), 2);
        }
        assert_near(squares / 200, 1, 0.35); /* 3.5 standard errors of a variance */
    }
    cpu->close(cpu);
}

TEST(many_short_streams_are_shared_out_whole_and_few_long_ones_are_cut) {
    assert_int_equal(piece_part(&(piece){.streams = 135168, .points = 3787}, 5, 240, 768, 96).points, 3787);
    assert_int_equal(piece_part(&(piece){.streams = 256, .points = 2000000}, 5, 240, 768, 96).streams, 256);
}

TEST(pieces_stay_bounded_and_cover_a_huge_job) {
    const job j = {.grid = UINT64_C(1) << 25, .block = 255, .points = (UINT64_C(1) << 40) + 7};
    piece_cursor cursor = {0};
    uint64_t points = 0;
    for (piece p; piece_next(&j, &cursor, (piece_size){UINT64_C(1) << 36, 1000}, &p);
         points += piece_total_points(&p)) {
        assert_in_range(p.streams, 1, PIECE_MAX_STREAMS);
        assert_int_equal(p.first_stream >> 32, (p.first_stream + p.streams - 1) >> 32);
    }
    assert_int_equal(points, j.points);
}

RUN_TESTS(T(cpu_gives_the_known_counts), T(gpu_gives_the_known_counts), T(cpu_streams_match_curands_headers),
          T(gpu_streams_match_curands_headers), T(any_split_on_the_cpu), T(any_split_in_a_cpu_team),
          T(any_split_on_the_gpu), T(any_split_in_a_team_of_cards), T(any_split_in_a_mixed_team),
          T(gpu_takes_every_block), T(cpu_screen_is_exact_beside_the_circle),
          T(gpu_screen_is_exact_beside_the_circle), T(the_hit_rule_rounds_y_squared_alone),
          T(errors_over_200_seeds_have_unit_variance),
          T(many_short_streams_are_shared_out_whole_and_few_long_ones_are_cut),
          T(pieces_stay_bounded_and_cover_a_huge_job))
