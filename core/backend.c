#include "core/backend.h"

const char *const kernel_names[] = {"scalar", "naive", "curand", "tuned", NULL};
const char *const isa_names[] = {"best", "avx512", "avx2", "neon", "generic", NULL};
const char *const gpu_path_names[] = {"best", "fp64", "integer", NULL};

bool config_same_kernel(const config *a, const config *b) {
    return a->kernel == b->kernel && a->job.sampler == b->job.sampler && a->job.math == b->job.math &&
           a->job.rng == b->job.rng && a->job.precision == b->job.precision;
}

bool config_same_code(const config *a, const config *b) {
    return config_same_kernel(a, b) && a->isa == b->isa && a->path == b->path &&
           a->compile.unroll == b->compile.unroll && a->compile.register_cap == b->compile.register_cap;
}

const sampler_profile *config_profile(const config *c) {
    /* The test of the draws branches on integers alone, so no stream of it may disagree with its replay. */
    static const sampler_profile draws_test = {
        .scale = 1,
        .spread = 1,
        .verified = {VERIFIED_ROUNDING, VERIFIED_ROUNDING, VERIFIED_ROUNDING},
        .draws = 3};
    return c->draws_alone ? &draws_test : job_profile(&c->job);
}

bool device_runs(const device_info *info, kernel_id kernel, bool for_sampler) {
    return (for_sampler ? info->sampler_kernels : info->pi_kernels) & KERNEL_BIT(kernel);
}

bool device_check_kernel(const device_info *info, const config *c, error *err) {
    if (device_runs(info, c->kernel, c->job.sampler)) return true;
    return fail(err, STATUS_UNFIT, "--kernel %s does not run %s on %s; use tuned", kernel_names[c->kernel],
                c->job.sampler ? "a sampler" : "pi", info->id);
}

stream_window stream_window_within(const stream_window *window, const piece *p) {
    const uint64_t first = max_u64(window->first_stream, p->first_stream);
    const uint64_t end = min_u64(window->first_stream + window->streams, p->first_stream + p->streams);
    if (first >= end) return (stream_window){0};
    return (stream_window){first, (uint32_t)(end - first), window->records + (first - window->first_stream)};
}

void piece_result_add_counts(piece_result *sum, const piece_result *part) {
    sum->hits += part->hits;
    sample_sums_merge(&sum->sums, &part->sums);
}

sensor_reading backend_read_sensors(backend *b, bool look_for_processes) {
    sensor_reading reading = sensors_unknown();
    if (b->read_sensors) b->read_sensors(b, look_for_processes, &reading);
    return reading;
}
