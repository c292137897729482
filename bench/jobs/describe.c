#include "bench/jobs/describe.h"

config_key describe_as_key(const device_info *info, const config *c) {
    const job *j = &c->job;
    config_key key = {.sampler = BUILT_IN_SAMPLER,
                      .defines = "",
                      .math = "",
                      .kernel = (int)c->kernel,
                      .rng = (int)j->rng,
                      .precision = (int)j->precision,
                      .points = j->points,
                      .seed = j->seed,
                      .grid = j->grid,
                      .block = j->block,
                      .threads = UNKNOWN,
                      .ranks = c->ranks ? c->ranks : info->ranks,
                      .isa = "",
                      .device = info->id};
    if (j->sampler) {
        key.sampler = j->sampler->facts.name;
        key.defines = j->sampler->facts.defines;
        key.math = math_names[j->math];
    }
    if (!info->gpu) {
        key.threads = c->threads ? c->threads : info->threads;
        key.isa = isa_names[c->isa ? c->isa : info->isa];
    } else if (c->kernel == KERNEL_TUNED) {
        key.isa = gpu_path_names[c->path ? c->path : info->path];
    }
    return key;
}

row describe_as_row(const device_info *info, const config *c) {
    const config_key key = describe_as_key(info, c);
    row made = row_blank();
    made.sampler = key.sampler;
    made.defines = key.defines;
    made.math = key.math;
    made.kernel = key.kernel;
    made.rng = key.rng;
    made.precision = key.precision;
    made.points = key.points;
    made.seed = key.seed;
    made.grid = key.grid;
    made.block = key.block;
    made.threads = key.threads;
    made.ranks = key.ranks;
    made.isa = key.isa;
    made.device = key.device;
    made.device_name = info->name;
    return made;
}
