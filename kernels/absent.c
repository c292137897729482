#include "kernels/gpu.h"

gpu_survey gpu_look(void) {
    gpu_survey found = {.absent = true};
    error_set(
        &found.why, STATUS_USAGE,
        "this build has no CUDA; install the CUDA toolkit (https://developer.nvidia.com/cuda-downloads), "
        "put nvcc on PATH or set CUDA_HOME, and run make again without CUDA=0");
    return found;
}

bool gpu_describe(uint32_t index, device_info *info, error *err) {
    (void)index, (void)info;
    const gpu_survey found = gpu_look();
    error_take(err, &found.why);
    return false;
}

backend *gpu_open(uint32_t index, error *err) {
    gpu_describe(index, NULL, err);
    return NULL;
}
