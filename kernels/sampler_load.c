#include "kernels/sampler_load.h"

#include "kernels/faults.h"

#include <cuda.h>
#include <dlfcn.h>

/* The runtime has its own functions for this only from CUDA 12.8 on, and the driver from 12.0. The runtime
 * has already loaded the driver, and numbers its errors alike. */
const void *sampler_load(const config *c, const sampler_gpu_code *code, error *err) {
    (void)c;
    void *driver = dlopen("libcuda.so.1", RTLD_NOW);
    __typeof__(cuLibraryLoadData) *const load = dlsym(driver, "cuLibraryLoadData");
    __typeof__(cuLibraryGetKernel) *const find = dlsym(driver, "cuLibraryGetKernel");
    CUlibrary library;
    CUkernel kernel;
    if (!cuda_ok((cudaError_t)load(&library, code->image, NULL, NULL, 0, NULL, NULL, 0), err)) return NULL;
    if (!cuda_ok((cudaError_t)find(&kernel, library, code->kernel_name), err)) return NULL;
    return kernel;
}
