#include "bench/measure/audit.h"

/* A GPU has run neither of the CPU's kernels, so its replay takes the one that is quicker for the size. */
static kernel_id replay_kernel(const device_info *device, kernel_id ran, bool many_streams) {
    if (device->has_cpu) return ran == KERNEL_SCALAR ? KERNEL_TUNED : KERNEL_SCALAR;
    return many_streams ? KERNEL_TUNED : KERNEL_SCALAR;
}

config audit_replay_config(const device_info *device, const config *c, bool many_streams) {
    return (config){.job = c->job,
                    .kernel = replay_kernel(device, c->kernel, many_streams),
                    .threads = many_streams ? 0 : 1,
                    .draws_alone = c->draws_alone};
}

bool audit_job(const audit *a, driver *d, piece_result *sum, error *err) {
    return d->config.job.sampler ? audit_sampler(a, d, sum, err) : audit_pi(a, d, sum, err);
}
