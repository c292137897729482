#include "bench/sampler/standalone.h"

#include "bench/sampler/gpu_code.h"
#include "bench/sampler/outline.h"
#include "bench/sampler/trim.h"
#include "bench/text/escape.h"
#include "bench/text/number.h"

#include <inttypes.h>
#include <stdlib.h>

/* nvcc, unlike NVRTC, takes unmarked code for the host's. The caller frees the result. */
static char *marked_for_device(const char *text) {
    char *marked;
    size_t size;
    FILE *out = must(open_memstream(&marked, &size));
    const char *copied = text;
    declaration found;
    for (const char *at = text; outline_next(&at, &found);) {
        const bool takes_room = found.name || found.has_initialiser;
        if (found.is_typedef || !takes_room || text_starts_with(found.start, "static_assert")) continue;
        fprintf(out, "%.*s__device__ ", (int)(found.start - copied), copied);
        copied = found.start;
    }
    fputs(copied, out);
    fclose(out);
    return marked;
}

static void write_heading(FILE *out, const config *c, const char *device_name, const char *capability) {
    const job *j = &c->job;
    fputs("/* From pibench tune: ", out);
    escape_json(out, j->sampler ? j->sampler->facts.name : "pi");
    fprintf(out, " with %s, launched as is best on ", pair_name(pair_of(j->rng, j->precision)));
    escape_json(out, device_name);
    fprintf(out, ". Build it with:\n *\n *     nvcc -O3 -arch=%s", capability);
    text_list options = {0};
    if (j->sampler) gpu_code_add_options(&options, c);
    for (size_t i = 0; i < options.count; i++) fprintf(out, " %s", options.items[i]);
    text_list_free(&options);
    fputs(" program.cu -o program\n *\n", out);
    if (j->sampler) fputs(" * The generator and the loop come first, and then the sampler and main.\n", out);
    fputs(" */\n", out);
}

static void write_job(FILE *out, const config *c) {
    const job *j = &c->job;
    fputs(
        "\n/* The job. Stream s is curand_init(SEED, s, 0, &state), and the first POINTS % STREAMS draw one more. */\n",
        out);
    fprintf(out, "constexpr unsigned long long SEED = %" PRIu64 "u, POINTS = %" PRIu64 ";\n", j->seed,
            j->points);
    fprintf(out, "constexpr unsigned GRID = %" PRIu64 ", BLOCK = %" PRIu64 ", STREAMS = GRID * BLOCK;\n",
            j->grid, j->block);
    if (!j->sampler) return;
    fprintf(out, "constexpr unsigned SHARED_BYTES = %u * BLOCK;\n", gpu_code_thread_shared_bytes(c));
    fputs("/* Sums are of (sample - CENTRE) x SCALE, which keeps a small spread on a large mean. */\n", out);
    fprintf(out, "constexpr double CENTRE = %.17g, SCALE = %a;\n", job_profile(j)->centre,
            job_profile(j)->scale);
}

static void add_sampler_program(program *p, const config *c) {
    fputs("#pragma nv_diag_suppress declared_but_not_referenced /* no sampler uses every kind of draw */\n",
          p->out);
    gpu_code_add_machinery(p, c);
    write_job(p->out, c);
    program_add(p, "standalone_host.cuh");
    program_add(p, "standalone_sampler.cuh");
    char *marked = marked_for_device(c->job.sampler->text);
    gpu_code_add_sampler(p, c, marked);
    free(marked);
    fputs("\nint main() { pibench_estimate(sampler::pibench_run); }\n", p->out);
}

static void add_pi_program(program *p, const config *c) {
    program_set_generator(p, &c->job);
    write_job(p->out, c);
    program_add(p, "standalone_host.cuh");
    program_add(p, "standalone_pi.cuh");
}

void standalone_write(FILE *out, const config *c, const char *device_name, const char *capability) {
    program p;
    program_start(&p, false);
    fputs(
        "#include <cassert>\n#include <cfloat>\n#include <climits>\n#include <cmath>\n#include <cstdint>\n#include <cstdio>\n"
        "#include <cstdlib>\n#include <cstring>\n#include <curand_kernel.h>\n\n",
        p.out);
    if (c->job.sampler)
        add_sampler_program(&p, c);
    else
        add_pi_program(&p, c);
    char *text = program_finish(&p);
    write_heading(out, c, device_name, capability);
    trim_write(out, text);
    free(text);
}
