/* Compiles a kernel that uses the seeding header with NVRTC, whose options are the arguments. It needs no
 * card. */
#include <nvrtc.h>

#include <cstdio>
#include <cstdlib>
#include <string>

static const char source[] = R"(
#include <pibench/curand.cuh>
extern "C" __global__ void seed(unsigned long long key, unsigned long long offset, curandStateXORWOW_t *xorwow,
                                curandStateMRG32k3a_t *mrg, curandStatePhilox4_32_10_t *philox) {
    pibench_curand_init(key, threadIdx.x, offset, &xorwow[threadIdx.x]);
    pibench_curand_init(key, threadIdx.x, offset, &mrg[threadIdx.x]);
    pibench_curand_init(key, threadIdx.x, offset, &philox[threadIdx.x]);
})";

int main(int argc, char **argv) {
    nvrtcProgram program;
    if (nvrtcCreateProgram(&program, source, "seed.cu", 0, nullptr, nullptr) != NVRTC_SUCCESS)
        return EXIT_FAILURE;
    const nvrtcResult result = nvrtcCompileProgram(program, argc - 1, argv + 1);
    size_t size = 0;
    nvrtcGetProgramLogSize(program, &size);
    std::string log(size, '\0');
    nvrtcGetProgramLog(program, log.data());
    fputs(log.c_str(), stderr);
    nvrtcDestroyProgram(&program);
    return result == NVRTC_SUCCESS ? EXIT_SUCCESS : EXIT_FAILURE;
}
