#include "kernels/gpu.h"

uint32_t gpu_count(error *why) {
    error_set(
        why, STATUS_USAGE,
        "this build has no CUDA; install the CUDA toolkit (https://developer.nvidia.com/cuda-downloads), "
        "put nvcc on PATH or set CUDA_HOME, and run make again without CUDA=0");
    return 0;
}

bool gpu_describe(uint32_t index, device_info *info, error *err) {
    (void)info;
    return index < gpu_count(err);
}

backend *gpu_open(uint32_t index, error *err) {
    gpu_describe(index, NULL, err);
    return NULL;
}
