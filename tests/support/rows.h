/* Made-up rows, and files of them, for the tests of results. */
#ifndef TESTS_SUPPORT_ROWS_H
#define TESTS_SUPPORT_ROWS_H

#include "tests/support/unit.h"

#include "bench/results/columns.h"
#include "bench/results/dataset.h"
#include "bench/text/file.h"

#include <unistd.h>

static inline char *written(const row *rows, size_t count) {
    char *text;
    FILE *out = open_memstream(&text, &(size_t){0});
    columns_write_header(out);
    for (size_t i = 0; i < count; i++) columns_write_row(out, &rows[i]);
    fclose(out);
    return text;
}

static inline row random_pi_row(uint64_t *random) {
    static const char *const texts[] = {
        "",  "plain",    "a,b;c", "\"quoted\"", "=1+1",   "'=x",
        "-", " spaced ", "NA",    "`ls` $(ls)", "é 显卡", "kernel,precision,rng,seed,grid,block"};
    row r = row_blank();
    r.format = FORMAT_PI;
    r.ranks = 1;
    r.device = "gpu:0";
    r.device_name = "Card";
    r.label = texts[pick(random, COUNT_OF(texts))];
    r.kernel = (int)pick(random, KERNEL_COUNT);
    r.rng = (int)pick(random, RNG_COUNT);
    r.status = (int)pick(random, ROW_WRONG + 1);
    const uint64_t seed_bits = pick(random, 64);
    r.seed = ~pick(random, UINT64_C(1) << seed_bits);
    r.grid = 1 + pick(random, UINT32_MAX);
    r.block = 1 + pick(random, 1024);
    r.points = 1 + pick(random, JOB_MAX_POINTS);
    r.hits = pick(random, r.points);
    r.time.median = (double)(1 + pick(random, 999999)) / 1e7;
    row_derive(&r);
    return r;
}

static inline row sampler_row(uint64_t *random, double estimate) {
    row r = random_pi_row(random);
    r.format = FORMAT_SAMPLER;
    r.status = ROW_OK;
    r.sampler = "asian.c";
    r.sampler_hash = "0x12e4";
    r.math = "default";
    r.hits = UNKNOWN;
    r.estimate = estimate;
    r.std_error = fabs(estimate) / 3;
    row_derive(&r);
    return r;
}

/* A file that the test removes. */
static inline shown temporary_file(const char *text) {
    shown path = {"/tmp/pibench-test-XXXXXX"};
    const int fd = mkstemp(path.text);
    assert_true(file_write_all(fd, text, strlen(text)));
    close(fd);
    return path;
}

#endif
