/* Estimates pi with cuRAND, seeded by pibench's header. The result is the same as with curand_init.
 *
 *     nvcc -I PREFIX/include seeding.cu -o seeding && ./seeding
 */
#include <pibench/curand.cuh> /* in place of <curand_kernel.h>, or beside it */

#include <cstdio>

constexpr int BLOCKS = 4096, THREADS = 256, POINTS_PER_THREAD = 1000;

__global__ void count_hits(unsigned long long seed, unsigned long long *total) {
    const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
    curandState state;
    pibench_curand_init(seed, index, 0, &state); /* was: curand_init(seed, index, 0, &state); */

    unsigned long long hits = 0;
    for (int point = 0; point < POINTS_PER_THREAD; point++) {
        const float x = curand_uniform(&state);
        const float y = curand_uniform(&state);
        hits += x * x + y * y <= 1;
    }
    atomicAdd(total, hits);
}

static int fail(cudaError_t status) {
    fprintf(stderr, "CUDA failed: %s\n", cudaGetErrorString(status));
    return 1;
}

int main() {
    unsigned long long *hits = nullptr;
    cudaError_t status = cudaMallocManaged(&hits, sizeof *hits);
    if (status != cudaSuccess) return fail(status);
    *hits = 0;

    count_hits<<<BLOCKS, THREADS>>>(1234, hits);
    status = cudaGetLastError();
    if (status == cudaSuccess) status = cudaDeviceSynchronize();
    if (status != cudaSuccess) return fail(status);

    printf("pi is about %.5f\n", 4.0 * *hits / BLOCKS / THREADS / POINTS_PER_THREAD);
    cudaFree(hits);
    return 0;
}
