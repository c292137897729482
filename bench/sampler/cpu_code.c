#include "bench/sampler/cpu_code.h"

#include "bench/sampler/build_cache.h"
#include "bench/sampler/cc.h"
#include "bench/sampler/cpu_shape.h"
#include "bench/text/number.h"

#include <dlfcn.h>
#include <stdlib.h>

/* Like nvcc's, fast math here never reorders a sum. Unlike -ffast-math, it neither hides a NaN nor changes
 * the process's floating-point mode. */
static const char *const math_flags[MATH_COUNT] = {
    [MATH_DEFAULT] = "-ffp-contract=fast",
    [MATH_FAST] = "-ffp-contract=fast -freciprocal-math -fno-signed-zeros",
    [MATH_STRICT] = "-ffp-contract=off",
};

const char *cpu_code_isa_flags(isa_id isa) {
    if (isa == ISA_AVX512) return "-mavx2 -mfma -mavx512f -mavx512dq -mavx512vl";
    return isa == ISA_AVX2 ? "-mavx2 -mfma" : "";
}

static void add_vector_parts(program *p, const job *j) {
    program_add(p, "cpu_vector.h");
    program_add(p, "cpu_words.h");
    program_add(p, show("cpu_words_%s.h", rng_names[j->rng]).text);
    program_add(p, "cpu_rows.h");
}

static void add_scalar_loop(program *p, const job *j) {
    program_add(p, show("%s.h", rng_names[j->rng]).text);
    program_add(p, "box_muller.h");
    program_add(p, "draws.h");
    program_add(p, "draws_test.h");
    program_add(p, "cpu_scalar.h");
    program_add(p, "cpu_exports.h");
}

static void add_batches_loop(program *p, const job *j) {
    cpu_shape_set_batches(p, j);
    add_vector_parts(p, j);
    program_add(p, "cpu_batch_draws.h");
    program_add(p, "draws_test.h");
    program_add(p, "cpu_batches.h");
    program_add(p, "cpu_exports.h");
}

static void add_lanes_loop(program *p, const job *j) {
    cpu_shape_set_lanes(p, j);
    add_vector_parts(p, j);
    program_add(p, "cpu_vector_math.h");
    program_add(p, "cpu_lane_draws.h");
    program_add(p, "cpu_lane_turn.h");
    program_add(p, "cpu_lane_alone.h");
    program_add(p, "cpu_lanes.h");
}

static char *program_for_cpu(const job *j, cpu_loop loop) {
    program p;
    program_start(&p, true);
    program_set_job(&p, j);
    program_add(&p, "cpu_library.h");
    program_add_path(&p, "core/stream_record.h");
    program_add(&p, "real.h");
    program_add(&p, "rounded.h");
    program_add(&p, "cpu_min_max.h");
    program_add(&p, "sums.h");
    if (loop == CPU_LOOP_SCALAR) add_scalar_loop(&p, j);
    if (loop == CPU_LOOP_BATCHES) add_batches_loop(&p, j);
    if (loop == CPU_LOOP_LANES) add_lanes_loop(&p, j);
    program_add_sampler(&p, j, MATH_FOR_CPU);
    program_add(&p, "cpu_entry.h");
    return program_finish(&p);
}

/* Neither compiler spreads a loop over lanes while it has loops inside it, so the sampler's own are unrolled,
 * up to a size that compiles in about a second. gcc must not merge a sine and a cosine into sincos, which it
 * cannot vectorise. clang must not vectorise some lanes of a loop and leave the others. */
#define GCC_LANE_FLAGS                                                                                                   \
    "-O3 -fwhole-program -fopenmp-simd --param max-completely-peel-times=1024 --param max-completely-peeled-insns=8000 " \
    "--param max-peel-branches=4096 -fno-builtin-cos -fno-builtin-cosf"
#define CLANG_LANE_FLAGS "-O3 -fno-slp-vectorize -mllvm -unroll-threshold=8000 -mllvm -inline-threshold=8000"
#define CLANG_LIBMVEC_FLAG "-fveclib=libmvec" /* from clang 12 */

/* Returns NULL on failure. */
static const char *lane_flags(error *err) {
    static const char probe[] = "#if __clang_major__ >= 12\n int pibench_new_clang;\n"
                                "#elif defined __clang__\n int pibench_old_clang;\n#endif\n";
    cc_listing listing;
    const char *flags = NULL;
    if (cc_list(probe, "", &listing, err)) {
        flags = GCC_LANE_FLAGS;
        if (strstr(listing.assembly, "pibench_old_clang")) flags = CLANG_LANE_FLAGS;
        if (strstr(listing.assembly, "pibench_new_clang")) flags = CLANG_LANE_FLAGS " " CLANG_LIBMVEC_FLAG;
    }
    free(listing.assembly);
    free(listing.warnings);
    return flags;
}

static void *compile(const config *c, cpu_loop loop, error *err) {
    const char *optimising = loop == CPU_LOOP_LANES ? lane_flags(err) : "-O2";
    if (!optimising) return NULL;
    char *source = program_for_cpu(&c->job, loop);
    char *flags = text_format("%s -w -fno-trapping-math %s %s", optimising, math_flags[c->job.math],
                              cpu_code_isa_flags(c->isa));
    if (loop != CPU_LOOP_SCALAR)
        text_append(&flags, " -mprefer-vector-width=%d -fno-plt -lmvec", c->isa == ISA_AVX512 ? 512 : 256);
    void *library = cc_load_library(source, flags, err);
    if (err->status == STATUS_USAGE) error_prefix(err, "%s", c->job.sampler->facts.name);
    free(flags);
    free(source);
    return library;
}

/* The cache tells the loops apart by kernel, and by whether the sampler's loops are unrolled. */
static config cache_key(const config *c, cpu_loop loop) {
    return (config){c->job, loop == CPU_LOOP_SCALAR ? KERNEL_SCALAR : KERNEL_TUNED, c->isa,
                    .compile.unroll = loop == CPU_LOOP_LANES};
}

/* `unplanned` is what the lanes call for a sample that strays from their plan. Returns NULL on failure. */
static void *library_for(const config *c, cpu_loop loop, sampler_function *unplanned, error *err) {
    const config key = cache_key(c, loop);
    build made = {0};
    if (build_cache_find(&key, 0, &made)) return made.library;
    made.library = compile(c, loop, err);
    if (!made.library) return NULL;
    if (unplanned) *(sampler_function **)dlsym(made.library, "pibench_run_unplanned") = unplanned;
    build_cache_add(&key, 0, &made);
    return made.library;
}

sampler_function *cpu_code_compile(const config *c, error *err) {
    const cpu_loop loop = cpu_shape_choose_loop(c);
    void *general = library_for(c, loop == CPU_LOOP_LANES ? CPU_LOOP_BATCHES : loop, NULL, err);
    if (!general) return NULL;
    /* The test's draws vary, so the batches run it. They make their words and normals as the lanes do. */
    if (c->draws_alone) return (sampler_function *)dlsym(general, "pibench_run_test");
    sampler_function *run_any_draws = (sampler_function *)dlsym(general, "pibench_run");
    if (loop != CPU_LOOP_LANES) return run_any_draws;
    void *lanes = library_for(c, loop, run_any_draws, err);
    return lanes ? (sampler_function *)dlsym(lanes, "pibench_run") : NULL;
}
