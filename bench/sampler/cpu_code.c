#include "bench/sampler/cpu_code.h"

#include "bench/sampler/build_cache.h"
#include "bench/sampler/cc.h"
#include "bench/sampler/program.h"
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

static char *program_for_cpu(const config *c) {
    program p;
    program_start(&p, true);
    program_set_job(&p, &c->job);
    program_add(&p, "cpu_library.h");
    program_add_path(&p, "core/stream_record.h");
    program_add(&p, "real.h");
    program_add(&p, "rounded.h");
    program_add(&p, "cpu_min_max.h");
    program_add(&p, "sums.h");
    program_add(&p, show("%s.h", rng_names[c->job.rng]).text);
    program_add(&p, "box_muller.h");
    program_add(&p, "draws.h");
    program_add(&p, "draws_test.h");
    program_add(&p, "cpu_scalar.h");
    program_add_sampler(&p, &c->job, MATH_FOR_CPU);
    program_add(&p, "cpu_entry.h");
    return program_finish(&p);
}

static void *compile(const config *c, error *err) {
    char *source = program_for_cpu(c);
    char *flags =
        text_format("-O2 -w -fno-trapping-math %s %s", math_flags[c->job.math], cpu_code_isa_flags(c->isa));
    void *library = cc_load_library(source, flags, err);
    if (err->status == STATUS_USAGE) error_prefix(err, "%s", c->job.sampler->facts.name);
    free(flags);
    free(source);
    return library;
}

sampler_function *cpu_code_compile(const config *c, error *err) {
    const config wanted = {c->job, c->kernel, c->isa};
    build made = {0};
    if (!build_cache_find(&wanted, 0, &made)) {
        made.library = compile(&wanted, err);
        if (!made.library) return NULL;
        build_cache_add(&wanted, 0, &made);
    }
    return (sampler_function *)dlsym(made.library, c->draws_alone ? "pibench_run_test" : "pibench_run");
}
