/* Whether the user's axes mean something on the devices at hand. */
#include "bench/jobs/plan.h"

#include "cpu/kernels.h"

#include <inttypes.h>

static bool has_device(const plan_request *request, bool gpu) {
    for (size_t d = 0; d < request->device_count; d++)
        if (request->devices[d]->info.gpu == gpu) return true;
    return false;
}

static bool some_device_runs(const plan_request *request, kernel_id kernel, bool for_sampler) {
    for (size_t d = 0; d < request->device_count; d++)
        if (device_runs(&request->devices[d]->info, kernel, for_sampler)) return true;
    return false;
}

static bool refuse_kernel(const plan_request *request, kernel_id kernel, error *err) {
    const char *name = kernel_names[kernel];
    if (some_device_runs(request, kernel, false))
        return fail(err, STATUS_USAGE, "--kernel %s counts only pi; for a sampler use curand or tuned", name);
    for (size_t d = 0; d < request->device_count; d++) {
        const device_info *info = &request->devices[d]->info;
        if (info->gpu && info->has_cpu)
            return fail(err, STATUS_USAGE,
                        "--kernel %s cannot run on all of %s; a team of GPUs and the CPU runs only tuned",
                        name, info->id);
    }
    return fail(err, STATUS_USAGE, "--kernel %s needs %s among the devices; use tuned, or see pibench info",
                name, kernel == KERNEL_SCALAR ? "the CPU" : "a GPU");
}

static bool check_kernels(const plan_request *request, error *err) {
    const axis *kernels = &request->axes[AXIS_KERNEL];
    for (size_t k = 0; k < kernels->count; k++) {
        const kernel_id kernel = (kernel_id)kernels->values[k].value;
        bool runs = false;
        for (size_t s = 0; s < request->subjects->count; s++)
            if (some_device_runs(request, kernel, request->subjects->at[s] != NULL)) runs = true;
        if (!runs) return refuse_kernel(request, kernel, err);
    }
    return true;
}

static bool check_instruction_sets(const axis *isas, error *err) {
    for (size_t i = 0; i < isas->count; i++) {
        const isa_id isa = (isa_id)isas->values[i].value;
        if (isa == ISA_BEST || cpu_kernels_for(isa)) continue;
        return fail(err, STATUS_USAGE, "--isa %s is not on this CPU; its widest is %s", isa_names[isa],
                    isa_names[cpu_best_isa()]);
    }
    return true;
}

static bool check_ranks(const axis *ranks, uint32_t running, error *err) {
    for (size_t i = 0; i < ranks->count; i++) {
        if (ranks->values[i].value <= running) continue;
        return fail(err, STATUS_USAGE,
                    "--ranks %" PRIu64 " is more than the %u running; start more with mpirun and pibench-mpi",
                    ranks->values[i].value, running);
    }
    return true;
}

bool plan_check_request(const plan_request *request, error *err) {
    const axis *axes = request->axes;
    if ((axes[AXIS_THREADS].count || axes[AXIS_ISA].count) && !has_device(request, false))
        return fail(err, STATUS_USAGE,
                    "--threads and --isa are for the CPU; add cpu to --device, or leave them out");
    if (axes[AXIS_PATH].count && !has_device(request, true))
        return fail(err, STATUS_USAGE,
                    "--gpu-path is for a GPU, and none is among the devices; leave it out");
    if (axes[AXIS_MATH].count && !subjects_have_sampler(request->subjects))
        return fail(err, STATUS_USAGE,
                    "--math is for a sampler, since pi's arithmetic is fixed; add --sampler FILE");
    if (!check_instruction_sets(&axes[AXIS_ISA], err)) return false;
    if (!check_ranks(&axes[AXIS_RANKS], request->devices[0]->info.ranks, err)) return false;
    return check_kernels(request, err);
}
