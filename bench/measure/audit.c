#include "bench/measure/audit.h"

config audit_replay_config(const device_info *device, const config *c, bool many_streams) {
    kernel_id kernel = KERNEL_SCALAR;
    if (device->has_cpu && c->kernel == KERNEL_SCALAR) kernel = KERNEL_TUNED;
    if (!device->has_cpu && many_streams) kernel = KERNEL_TUNED;
    return (config){
        .job = c->job, .kernel = kernel, .threads = many_streams ? 0 : 1, .draws_alone = c->draws_alone};
}

bool audit_job(const audit *a, driver *d, piece_result *sum, error *err) {
    return d->config.job.sampler ? audit_sampler(a, d, sum, err) : audit_pi(a, d, sum, err);
}
