#include "bench/sampler/gpu_code.h"

#include "bench/sampler/build_cache.h"
#include "bench/sampler/cc.h"
#include "bench/sampler/gpu_shape.h"
#include "bench/sampler/nvrtc.h"
#include "bench/sampler/outline.h"
#include "bench/text/number.h"

#include <stdlib.h>

static const char *const generator_files[] = {
    [GPU_XORWOW] = "xorwow.h",
    [GPU_XORWOW_STAGED] = "xorwow_staged.cuh",
    [GPU_PHILOX_QUEUE] = "philox_queue.cuh",
    [GPU_PHILOX_RING] = "philox_ring.cuh",
    [GPU_MRG32K3A] = "mrg32k3a.h",
    [GPU_MRG32K3A_FP64] = "mrg32k3a_fp64.cuh",
};

static void add_draws(program *p, gpu_generator generator) {
    if (generator == GPU_CURAND) {
        program_add(p, "curand.cuh");
        return;
    }
    program_add(p, "rounded.h");
    program_add(p, generator_files[generator]);
    program_add(p, "box_muller.cuh");
    program_add(p, "draws.h");
}

void gpu_code_add_machinery(program *p, const config *c) {
    const gpu_shape shape = gpu_shape_of(c);
    program_set_job(p, &c->job);
    program_set(p, "GPU", true);
    program_set(p, "FP64", shape.generator == GPU_MRG32K3A_FP64);
    program_set(p, "FAST_MATH", c->job.math == MATH_FAST);
    program_set(p, "GROUP", shape.group);
    program_set(p, "ALIGNED", shape.aligned);
    program_set(p, "EXTRA_APART", shape.extra_apart);
    program_set(p, "STEPS_APART", shape.steps_apart);
    program_add_path(p, "core/stream_record.h");
    program_add(p, "real.h");
    add_draws(p, shape.generator);
    program_add(p, "sums.h");
    program_add(p, "gpu_loop.cuh");
}

/* The caller frees the result. Lines keep their numbers. */
static char *with_loops_unrolled(const char *text, uint32_t turns) {
    char *marked;
    size_t size;
    FILE *out = must(open_memstream(&marked, &size));
    const char *copied = text;
    loop_search search = {text};
    while (turns && outline_next_drawing_loop(&search)) {
        fprintf(out, "%.*s_Pragma(\"unroll %u\") ", (int)(search.loop - copied), copied, turns);
        copied = search.loop;
    }
    fputs(copied, out);
    fclose(out);
    return marked;
}

/* In a namespace, a function of the user's may have the same name as one of CUDA's, such as max. */
void gpu_code_add_sampler(program *p, const config *c, const char *text) {
    fputs("\nnamespace sampler {\n#define restrict __restrict__\n", p->out);
    char *unrolled = with_loops_unrolled(text, gpu_shape_of(c).loop_unroll);
    program_add_sampler_text(p, &c->job, unrolled, MATH_FOR_GPU);
    free(unrolled);
    program_add(p, "gpu_entry.cuh");
    fputs("}\n", p->out);
}

void gpu_code_add_options(text_list *options, const config *c) {
    text_list_add(options, text_format("-std=c++20")); /* for designated initialisers */
    if (c->job.math == MATH_FAST) text_list_add(options, text_format("--use_fast_math"));
    if (c->job.math == MATH_STRICT) text_list_add(options, text_format("--fmad=false"));
    if (c->compile.register_cap)
        text_list_add(options, text_format("--maxrregcount=%u", c->compile.register_cap));
}

uint32_t gpu_code_thread_shared_bytes(const config *c) {
    enum { PHILOX_RING_BYTES = 32 }; /* two blocks, as code/philox_ring.cuh has it */
    return gpu_shape_of(c).generator == GPU_PHILOX_RING ? PHILOX_RING_BYTES : 0;
}

static char *program_for_gpu(const config *c) {
    program p;
    program_start(&p, false);
    program_add(&p, "nvrtc_library.cuh");
    gpu_code_add_machinery(&p, c);
    program_add(&p, "draws_test.h");
    program_add(&p, "gpu_test_entry.cuh");
    gpu_code_add_sampler(&p, c, c->job.sampler->text);
    return program_finish(&p);
}

/* ptxas reports "Function properties for NAME", then "N bytes stack frame, N bytes spill stores", and then
 * "Used N registers". */
static uint32_t number_in_log(const char *log, const char *words_before) {
    const char *properties = strstr(log, "Function properties for pibench_run\n");
    const char *found = properties ? strstr(properties, words_before) : NULL;
    return found ? (uint32_t)strtoul(found + strlen(words_before), NULL, 10) : 0;
}

static bool compile(const config *c, int architecture, build *made, error *err) {
    text_list options = {0};
    gpu_code_add_options(&options, c);
    text_list_add(&options, text_format("--gpu-architecture=sm_%d", architecture));
    text_list_add(&options, text_format("--device-as-default-execution-space"));
    text_list_add(&options, text_format("--disable-warnings"));
    text_list_add(&options, text_format("--ptxas-options=--verbose"));
    char *source = program_for_gpu(c);
    nvrtc_output output = {0};
    if (c->kernel != KERNEL_CURAND || nvrtc_find_curand(&options, err))
        nvrtc_compile(source, &options, &output, err);
    if (err->status == STATUS_USAGE) error_prefix(err, "%s", c->job.sampler->facts.name);
    if (output.image)
        *made = (build){.image = output.image,
                        .spill_bytes = number_in_log(output.log, "stack frame,"),
                        .registers = number_in_log(output.log, "Used")};
    free(output.log);
    free(source);
    text_list_free(&options);
    return output.image;
}

static bool find_or_compile(const config *c, int architecture, build *made, error *err) {
    if (build_cache_find(c, architecture, made)) return true;
    if (!compile(c, architecture, made, err)) return false;
    build_cache_add(c, architecture, made);
    return true;
}

/* A block's warps are spread over four quarters of the register file, and get registers eight at a time. */
static uint32_t most_registers_in(uint64_t block) {
    enum { REGISTERS_IN_BLOCK = 65536, THREADS_IN_FOUR_WARPS = 128, REGISTER_STEP = 8 };
    const uint64_t threads = divide_up(block, THREADS_IN_FOUR_WARPS) * THREADS_IN_FOUR_WARPS;
    return (uint32_t)(REGISTERS_IN_BLOCK / threads / REGISTER_STEP * REGISTER_STEP);
}

static void describe_choices(compile_choices choices, sampler_gpu_code *code) {
    if (choices.register_cap)
        snprintf(code->choices, sizeof code->choices, "unroll=%u registers=%u", choices.unroll,
                 choices.register_cap);
    else if (choices.unroll)
        snprintf(code->choices, sizeof code->choices, "unroll=%u", choices.unroll);
}

bool gpu_code_compile(const config *c, int architecture, sampler_gpu_code *code, error *err) {
    const gpu_shape shape = gpu_shape_of(c);
    config wanted = {c->job, c->kernel, .compile = c->compile};
    wanted.path = shape.generator == GPU_MRG32K3A_FP64 ? PATH_FP64 : PATH_INTEGER;
    wanted.compile.unroll = gpu_shape_unroll(c);
    build made;
    if (!find_or_compile(&wanted, architecture, &made, err)) return false;
    /* Where pibench chose how to compile tuned, that must not keep a large block from launching. */
    const bool own_choice = c->kernel == KERNEL_TUNED && !c->compile.unroll;
    if (own_choice && c->job.block <= MAX_GPU_BLOCK && made.registers > most_registers_in(c->job.block)) {
        wanted.compile.register_cap = most_registers_in(c->job.block);
        if (!find_or_compile(&wanted, architecture, &made, err)) return false;
    }
    *code = (sampler_gpu_code){.image = made.image,
                               .kernel_name = c->draws_alone ? "pibench_run_test" : "pibench_run",
                               .spill_bytes = made.spill_bytes,
                               .grain = shape.group,
                               .thread_shared_bytes = gpu_code_thread_shared_bytes(c)};
    describe_choices(wanted.compile, code);
    return true;
}
