/* Starts the tuned GPU kernel from a state that no seed need lead to. */
#include "tests/support/exact.h"

#include "kernels/launch.h"

#include <cuda_runtime_api.h>

/* `c->threads` is the number of warps on a multiprocessor to choose the kernel for. */
uint32_t count_state_on_gpu(const config *c, rng_state s, uint32_t points) {
    static struct {
        unsigned long long total;
        uint32_t tile[STATE_WORDS][32];
    } * device, host;
    if (!device && cudaMalloc((void **)&device, sizeof host)) return UINT32_MAX;
    host.total = 0;
    for (int k = 0; k < STATE_WORDS; k++) host.tile[k][0] = s.w[k];
    kernel_args args = kernel_args_for(c->job.seed, (piece){.streams = 1, .points = points});
    args.origin = s;
    args.states = device->tile;
    args.total = &device->total;

    config how = *c;
    how.job.grid = c->threads, how.job.block = 32;
    const bool failed = cudaMemcpy(device, &host, sizeof host, cudaMemcpyHostToDevice) ||
                        cudaLaunchKernel(kernel_tuned(&how, 1).count, (dim3){1, 1, 1}, (dim3){32, 1, 1},
                                         (void *[]){&args}, 0, NULL) ||
                        cudaMemcpy(&host, device, sizeof host.total, cudaMemcpyDeviceToHost);
    return failed ? UINT32_MAX : (uint32_t)host.total;
}
