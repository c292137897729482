#include "bench/sampler/trial.h"

#include "bench/sampler/cc.h"
#include "bench/sampler/cpu_code.h"
#include "bench/sampler/program.h"
#include "bench/sampler/source.h"
#include "core/clock.h"
#include "cpu/guard.h"
#include "cpu/kernels.h"

#include <dlfcn.h>
#include <link.h>
#include <math.h>
#include <stdlib.h>

enum { MOST_DRAWS = 1 << 21, FEWEST_STREAMS = 2 }; /* some hundredths of a second */
/* One disturbed sample that takes as long as ten whole trials is not going to end. */
#define DISTURBED_PATIENCE 10
#define LEAST_PATIENCE_S 0.1

typedef struct {
    double (*draw_sample)(pibench_trial_rng *r);
    uint32_t wanted_streams; /* 0: until MOST_DRAWS */
    sampler_trial *trial;
} trial_work;

uint64_t trial_count_draws(const pibench_trial_rng *r) { return r->uniforms + r->normals + r->bits; }

static void draw_stream(const trial_work *work, uint32_t index, trial_stream *stream,
                        volatile uint64_t *heartbeat) {
    sampler_trial *t = work->trial;
    pibench_trial_rng r = {.state = (uint64_t)index << 48, .initials = t->initials};
    if (index == 0) r.room = sizeof t->initials;
    for (int i = 0; i < SAMPLES_IN_COMPARISON; i++) {
        r.order = 0;
        stream->values[i] = work->draw_sample(&r);
        if (index == 0 && i == 0) t->first = r;
        t->fixed_draws &= r.order == t->first.order;
        *heartbeat += 1;
    }
    stream->end = r;
}

static bool are_same_values(const trial_stream *a, const trial_stream *b) {
    for (int i = 0; i < SAMPLES_IN_COMPARISON; i++) {
        const bool both_nan = isnan(a->values[i]) && isnan(b->values[i]);
        if (a->values[i] != b->values[i] && !both_nan) return false;
    }
    return true;
}

static bool wants_another_stream(const trial_work *work, uint64_t draws) {
    const uint32_t done = work->trial->stream_count;
    if (work->wanted_streams) return done < work->wanted_streams;
    return done < FEWEST_STREAMS || (done < TRIAL_STREAMS && draws < MOST_DRAWS);
}

static void draw_streams(void *data, volatile uint64_t *heartbeat) {
    const trial_work *work = data;
    sampler_trial *t = work->trial;
    t->fixed_draws = true;
    t->stream_count = 0;
    for (uint64_t draws = 0; wants_another_stream(work, draws); t->stream_count++) {
        trial_stream *stream = &t->streams[t->stream_count];
        draw_stream(work, t->stream_count, stream, heartbeat);
        draws += trial_count_draws(&stream->end);
    }
    trial_stream again;
    draw_stream(work, 0, &again, heartbeat);
    t->repeatable = are_same_values(&again, &t->streams[0]);
}

static void *load_trial(const job *j, bool disturbed, error *err) {
    program p;
    program_start(&p, true);
    program_set_job(&p, j);
    program_set(&p, "DISTURBED", disturbed);
    program_add(&p, "cpu_library.h");
    program_add(&p, "real.h");
    program_add(&p, "trial.h");
    program_add_sampler(&p, j, MATH_FOR_TRIAL);
    program_add(&p, "cpu_entry.h");
    char *source = program_finish(&p);
    /* gcc fuses only from -O2 on. */
    char *flags = disturbed ? text_format("-O2 -w -ffp-contract=fast %s", cpu_code_isa_flags(cpu_best_isa()))
                            : text_format("-O1 -w -ffp-contract=off");
    void *library = cc_load_library(source, flags, err);
    free(flags);
    free(source);
    return library;
}

typedef struct {
    uintptr_t base; /* of a library */
    uint64_t hash;
} variables_hash;

static int hash_if_wanted(struct dl_phdr_info *library, size_t size, void *data) {
    (void)size;
    variables_hash *wanted = data;
    if (library->dlpi_addr != wanted->base) return 0;
    for (int i = 0; i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
        if (segment->p_type != PT_LOAD || !(segment->p_flags & PF_W)) continue;
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers
        const void *start = (const void *)(wanted->base + segment->p_vaddr);
        wanted->hash = source_hash(wanted->hash, start, segment->p_memsz);
    }
    return 1;
}

/* Of all the library's memory that can be written. */
static uint64_t hash_of_variables(void *library) {
    struct link_map *map;
    dlinfo(library, RTLD_DI_LINKMAP, (void *)&map);
    variables_hash found = {map->l_addr};
    dl_iterate_phdr(hash_if_wanted, &found);
    return found.hash;
}

static bool run(const job *j, bool disturbed, trial_work *work, double timeout_s, error *err) {
    void *library = load_trial(j, disturbed, err);
    if (!library) return false;
    work->draw_sample = (double (*)(pibench_trial_rng *))dlsym(library, "pibench_trial");
    const uint64_t variables_before = hash_of_variables(library);
    const double start_s = clock_now_s();
    const bool ok = guard_run(draw_streams, work, timeout_s, err);
    work->trial->seconds = clock_now_s() - start_s;
    work->trial->wrote_variable = hash_of_variables(library) != variables_before;
    dlclose(library);
    return ok;
}

bool trial_run(const job *j, sampler_trial *t, error *err) {
    return run(j, false, &(trial_work){.trial = t}, j->sampler->facts.timeout_s, err);
}

bool trial_run_disturbed(const job *j, const sampler_trial *undisturbed, sampler_trial *t, error *err) {
    const double timeout_s = fmax(DISTURBED_PATIENCE * undisturbed->seconds, LEAST_PATIENCE_S);
    return run(j, true, &(trial_work){.wanted_streams = undisturbed->stream_count, .trial = t}, timeout_s,
               err);
}
