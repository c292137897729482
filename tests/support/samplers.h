/* Helpers for the unit tests of samplers. */
#ifndef TESTS_SUPPORT_SAMPLERS_H
#define TESTS_SUPPORT_SAMPLERS_H

#include "tests/support/unit.h"

#include "bench/devices/open.h"
#include "bench/measure/driver.h"
#include "bench/measure/precompile.h"
#include "bench/sampler/load.h"
#include "bench/text/number.h"
#include "core/mrg32k3a.h"
#include "cpu/host.h"

#include <inttypes.h>

#define assert_no_error(err) assert_string_equal((err).message, "")

enum { FEWEST_TEST_THREADS = 3, KERNELS_ON_A_DEVICE = 2 };

/* A component of 0 and an output of MRG_M1 come once in 4e9 draws, so these states are chosen to give them.
 */
static const rng_state mrg_edge_states[] = {
    {{MRG_A12, MRG_A13, 1, MRG_A21, 1, MRG_A23}},
    {{MRG_M1 - MRG_A12, MRG_M1 - MRG_A13, 0, MRG_M2 - MRG_A21, 0, MRG_M2 - MRG_A23}},
    {{MRG_M1 - 1, 0, 0, MRG_M2 - 1, 0, 0}},
    {{0, MRG_M1 - 1, MRG_M1 - 1, 0, MRG_M2 - 1, MRG_M2 - 1}},
};

static inline backend *open_or_skip(const char *name) {
    error err = {0};
    if (strstr(name, "gpu") && !gpu_look().count) skip();
    backend *b = device_open(name, (uint32_t)max_u64(host_cores(), FEWEST_TEST_THREADS), &err);
    assert_no_error(err);
    return b;
}

/* Number 0 is the device's plain kernel, and number 1 is tuned. */
static inline kernel_id kernel_of(const backend *b, uint64_t number) {
    if (number == 1) return KERNEL_TUNED;
    return b->info.gpu ? KERNEL_CURAND : KERNEL_SCALAR;
}

/* Each file is read once and kept, so that tests share what is compiled for it. */
static inline user_sampler *sampler_from(const char *folder, const char *name) {
    static user_sampler *loaded[32];
    const shown file = show("%s.c", name);
    size_t i = 0;
    for (; loaded[i]; i++)
        if (text_equal(loaded[i]->facts.name, file.text)) return loaded[i];
    const sampler_settings settings = {&(text_list){0}, 10, {true, true}};
    console notices = console_new();
    error err = {0};
    loaded[i] = sampler_read(show("%s/%s", folder, file.text).text, &settings, &notices, &err);
    assert_no_error(err);
    return loaded[i];
}

static inline user_sampler *example(const char *name) { return sampler_from("examples", name); }
static inline user_sampler *fixture(const char *name) { return sampler_from("tests/data/samplers", name); }

static inline void compile_all(compile_list *list) {
    error err = {0};
    compile_list_run(list, &err);
    assert_no_error(err);
}

/* Runs a job in pieces in which no stream draws more than `most_points`, if that is not 0. */
static inline answer answer_in_slices(backend *b, const config *c, uint32_t most_points) {
    error err = {0};
    driver d;
    piece_result sum = {0};
    if (driver_start(&d, b, c, &err))
        driver_checked_pass(&d, &(pass){.most_points = most_points}, &sum, &err);
    assert_no_error(err);
    assert_int_equal(sum.sums.samples, c->job.points);
    return d.answer;
}

static inline void print_config(const backend *b, const config *c) {
    const job *j = &c->job;
    printf("%s, %s %s, %s, %s math, seed %" PRIu64 ", %" PRIu64 " x %" PRIu64 ", %" PRIu64 " samples: ",
           j->sampler->facts.name, b->info.id, kernel_names[c->kernel],
           pair_name(pair_of(j->rng, j->precision)), math_names[j->math], j->seed, j->grid, j->block,
           j->points);
}

#endif
