#include "cpu/cpu.h"

#include "core/clock.h"
#include "cpu/host.h"
#include "cpu/kernels.h"
#include "cpu/sampler_run.h"

#include <omp.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    PARTS_PER_THREAD = 16, /* so that a slow core holds the rest back by a few percent at most */
    PART_POINTS = 1 << 21, /* that make the jump to a part's start a small share of it */
    FILL_BATCHES = 8,
};

typedef struct {
    backend base;
    jump_tables *tables;
    job job;
    uint64_t (*count)(const cpu_task *task);
    uint32_t threads, lanes;
    cpu_sampler sampler;
} cpu;

uint32_t cpu_threads_granted(uint32_t wanted) {
    return (uint32_t)min_u64(wanted, (uint64_t)omp_get_thread_limit());
}

static config with_defaults(const backend *self, const config *c) {
    config filled = *c;
    if (c->isa == ISA_BEST) filled.isa = self->info.isa;
    if (!c->threads) filled.threads = self->info.threads;
    return filled;
}

static bool cpu_compile(const backend *self, const config *c, error *err) {
    const config filled = with_defaults(self, c);
    return c->job.sampler->compiler->for_cpu(&filled, err);
}

static bool prepare_sampler(cpu *me, const config *c, launch_info *launch, error *err) {
    me->sampler.tables = me->tables;
    me->sampler.config = *c;
    me->sampler.function = c->job.sampler->compiler->for_cpu(c, err);
    *launch =
        (launch_info){.fill = c->threads * CPU_SAMPLER_BATCH * FILL_BATCHES, .grain = 1, .busy_streams = 1};
    return me->sampler.function;
}

static bool cpu_prepare(backend *self, const config *asked, launch_info *launch, error *err) {
    cpu *me = (cpu *)self;
    const config c = with_defaults(self, asked);
    const cpu_kernels *kernels = cpu_kernels_for(c.isa);
    if (!kernels)
        return fail(err, STATUS_UNFIT, "--isa %s is not on this CPU; leave it out", isa_names[c.isa]);
    if (!device_check_kernel(&self->info, &c, err)) return false;
    me->job = c.job;
    if (c.job.sampler) return prepare_sampler(me, &c, launch, err);
    me->count = c.kernel == KERNEL_TUNED ? kernels->tuned : kernels->scalar;
    me->lanes = c.kernel == KERNEL_TUNED ? kernels->lanes(c.job.rng) : 1;
    me->threads = c.threads;
    *launch = (launch_info){.fill = me->threads * me->lanes * FILL_BATCHES,
                            .grain = 2,
                            .part_points = (uint64_t)me->threads * PART_POINTS};
    return true;
}

static uint64_t count_part(const cpu *me, const piece_request *request, uint32_t index, uint32_t parts) {
    const piece *whole = &request->piece;
    const piece p = piece_part(whole, index, parts, me->lanes * FILL_BATCHES, me->lanes);
    if (!piece_total_points(&p)) return 0;
    uint32_t *stream_hits = request->stream_hits;
    const cpu_task task = {me->tables, &me->job, p,
                           jump_to(me->tables, &me->job, p.first_stream, p.first_point),
                           stream_hits ? stream_hits + (p.first_stream - whole->first_stream) : NULL};
    return me->count(&task);
}

static void count_pi(const cpu *me, const piece_request *request, piece_result *result) {
    const piece *p = &request->piece;
    if (request->stream_hits) memset(request->stream_hits, 0, p->streams * sizeof *request->stream_hits);
    uint64_t hits = 0;
    uint32_t team = 0;
    const int first_core = sched_getcpu();
#pragma omp parallel num_threads(me->threads) reduction(+ : hits, team)
    {
        team = 1;
        /* Linux may start a thread on its parent's core, where each then spins out a time slice for the
         * other. */
        if (omp_get_thread_num()) host_leave_core(first_core);
        const uint32_t threads = (uint32_t)omp_get_num_threads();
        const uint64_t each = clamp_u64(piece_total_points(p) / PART_POINTS / threads, 1, PARTS_PER_THREAD);
        const uint32_t parts = threads == 1 ? 1 : threads * (uint32_t)each;
#pragma omp for schedule(dynamic) nowait
        for (uint32_t i = 0; i < parts; i++) hits += count_part(me, request, i, parts);
    }
    result->hits = hits;
    result->threads = team;
}

static bool cpu_run(backend *self, const piece_request *request, piece_result *result, error *err) {
    cpu *me = (cpu *)self;
    *result = (piece_result){0};
    omp_set_dynamic(0);
    const double start_s = clock_now_s();
    if (!me->job.sampler)
        count_pi(me, request, result);
    else if (!cpu_sampler_run(&me->sampler, request, result, err))
        return false;
    result->wall_s = clock_now_s() - start_s;
    result->count_s = result->wall_s;
    return true;
}

static void cpu_close(backend *self) {
    free(((cpu *)self)->tables);
    free(((cpu *)self)->sampler.held);
    free(self);
}

backend *cpu_open(uint32_t threads) {
    cpu *me = allocate(1, sizeof *me);
    me->tables = jump_tables_make();
    const unsigned kernels = KERNEL_BIT(KERNEL_SCALAR) | KERNEL_BIT(KERNEL_TUNED);
    me->base = (backend){.info = {.id = "cpu",
                                  .has_cpu = true,
                                  .pi_kernels = kernels,
                                  .sampler_kernels = kernels,
                                  .members = 1,
                                  .ranks = 1,
                                  .threads = cpu_threads_granted(threads),
                                  .isa = cpu_best_isa()},
                         .prepare = cpu_prepare,
                         .run = cpu_run,
                         .close = cpu_close,
                         .compile = cpu_compile};
    host_cpu_name("/proc/cpuinfo", me->base.info.name, sizeof me->base.info.name);
    return &me->base;
}
