#include "kernels/device.h"

#include "kernels/faults.h"
#include "kernels/gpu.h"
#include "kernels/launch.h"

#include <inttypes.h>
#include <stdio.h>

/* For each multiprocessor: as many as curand_init seeds in a short launch. */
enum { STREAMS_AT_ONCE = 1 << 16 };
enum { FAST_FP64_RATIO = 4, REGISTERS = 65536, REGISTER_GRAIN = 8 };

gpu_survey gpu_look(void) {
    gpu_survey found = {0};
    int count = 0;
    cudaError_t code = cudaGetDeviceCount(&count);
    if (code == cudaSuccess && !count) code = cudaErrorNoDevice;
    if (cuda_ok(code, &found.why)) {
        found.count = (uint32_t)count;
        return found;
    }
    int driver = 0;
    cudaDriverGetVersion(&driver);
    const bool no_driver = code == cudaErrorInsufficientDriver && !driver;
    found.absent = no_driver || code == cudaErrorNoDevice;
    if (found.absent || code == cudaErrorInsufficientDriver || code == cudaErrorStubLibrary)
        found.why.status = STATUS_USAGE;
    return found;
}

static void format_uuid(const cudaUUID_t *uuid, char *text) {
    text += sprintf(text, "GPU");
    for (int i = 0; i < 16; i++)
        text += sprintf(text, i == 0 || (i >= 4 && i <= 10 && i % 2 == 0) ? "-%02x" : "%02x",
                        (uint8_t)uuid->bytes[i]);
}

bool gpu_describe(uint32_t index, device_info *info, error *err) {
    struct cudaDeviceProp card;
    int ratio, watchdog, driver;
    const int device = (int)index;
    if (!cuda_ok(cudaGetDeviceProperties(&card, device), err) ||
        !cuda_ok(cudaDeviceGetAttribute(&ratio, cudaDevAttrSingleToDoublePrecisionPerfRatio, device), err) ||
        !cuda_ok(cudaDeviceGetAttribute(&watchdog, cudaDevAttrKernelExecTimeout, device), err) ||
        !cuda_ok(cudaDriverGetVersion(&driver), err))
        return false;
    *info = (device_info){.gpu = true,
                          .events = true,
                          .pi_kernels =
                              KERNEL_BIT(KERNEL_NAIVE) | KERNEL_BIT(KERNEL_CURAND) | KERNEL_BIT(KERNEL_TUNED),
                          .sampler_kernels = KERNEL_BIT(KERNEL_CURAND) | KERNEL_BIT(KERNEL_TUNED),
                          .members = 1,
                          .ranks = 1,
                          .path = ratio <= FAST_FP64_RATIO ? PATH_FP64 : PATH_INTEGER,
                          .multiprocessors = (uint32_t)card.multiProcessorCount,
                          .warps_per_multiprocessor = (uint32_t)card.maxThreadsPerMultiProcessor / 32,
                          .max_block = (uint32_t)card.maxThreadsPerBlock,
                          .fp64_ratio = (uint32_t)ratio,
                          .watchdog = watchdog};
    snprintf(info->id, sizeof info->id, "gpu:%u", index);
    snprintf(info->name, sizeof info->name, "%.100s", card.name);
    snprintf(info->capability, sizeof info->capability, "sm_%d", 10 * card.major + card.minor);
    snprintf(info->driver_cuda, sizeof info->driver_cuda, "CUDA %d.%d", driver / 1000 % 1000,
             driver % 1000 / 10);
    snprintf(info->driver, sizeof info->driver, "%s", info->driver_cuda);
    snprintf(info->toolkit, sizeof info->toolkit, "CUDA %d.%d", CUDART_VERSION / 1000,
             CUDART_VERSION % 1000 / 10);
    snprintf(info->bus_id, sizeof info->bus_id, "%04x:%02x:%02x.0", card.pciDomainID & 0xffff,
             card.pciBusID & 0xff, card.pciDeviceID & 0xff);
    format_uuid(&card.uuid, info->uuid);
    return true;
}

bool device_describe_code(device_info *info, error *err) {
    struct cudaFuncAttributes code;
    if (!cuda_ok(cudaFuncGetAttributes(&code, kernel_gate()), err)) return false;
    if (code.binaryVersion == code.ptxVersion)
        snprintf(info->code, sizeof info->code, "sm_%d", code.binaryVersion);
    else
        snprintf(info->code, sizeof info->code, "compute_%d, compiled by the driver", code.ptxVersion);
    return true;
}

static cudaError_t count_resident(device_kernel kernel, int block, int *resident) {
    const size_t shared_bytes = (size_t)block * kernel.thread_shared_bytes;
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(resident, kernel.code, block, shared_bytes);
}

/* The C interface has no cudaOccupancyMaxPotentialBlockSize. Its answer is the largest block among those
 * that keep the most threads resident, and the grid that fills the card with it once. */
static bool suggest_launch(const device_info *info, device_kernel kernel, int limit, launch_info *launch,
                           error *err) {
    for (int block = limit / 32 * 32, most = 0, resident; block; block -= 32) {
        if (!cuda_ok(count_resident(kernel, block, &resident), err)) return false;
        if (block * resident <= most) continue;
        most = block * resident;
        launch->suggested_block = (uint32_t)block;
        launch->suggested_grid = (uint32_t)resident * info->multiprocessors;
    }
    return true;
}

static const char *occupancy_limit(const device_info *info, const launch_info *launch, uint64_t warps) {
    const uint64_t one_more = (launch->resident_blocks + 1) * warps;
    const uint64_t warp_registers = 32 * divide_up(launch->registers, REGISTER_GRAIN) * REGISTER_GRAIN;
    if (one_more > info->warps_per_multiprocessor) return "the card's warp slots";
    /* Each of a multiprocessor's four schedulers has its own quarter of the registers. */
    if (one_more > REGISTERS / 4 / warp_registers * 4) return "registers";
    return "block slots or shared memory";
}

bool device_describe_launch(const device_info *info, device_kernel kernel, const job *j, launch_info *launch,
                            error *err) {
    struct cudaFuncAttributes code;
    int resident;
    if (j->block > info->max_block)
        return fail(err, STATUS_UNFIT, "--block %" PRIu64 " is more than the card's limit of %u; lower it",
                    j->block, info->max_block);
    if (!cuda_ok(cudaFuncGetAttributes(&code, kernel.code), err)) return false;
    if (j->block > (uint64_t)code.maxThreadsPerBlock)
        return fail(err, STATUS_UNFIT,
                    "--block %" PRIu64 " needs too many registers, at %d a thread; lower it to %d or less",
                    j->block, code.numRegs, code.maxThreadsPerBlock);
    if (!cuda_ok(count_resident(kernel, (int)j->block, &resident), err)) return false;

    const uint64_t warps = divide_up(j->block, 32);
    const uint64_t busiest = min_u64((uint64_t)resident, divide_up(j->grid, info->multiprocessors));
    *launch = (launch_info){
        .fill = (uint32_t)min_u64(piece_most_streams(j), (uint64_t)info->multiprocessors * STREAMS_AT_ONCE),
        .registers = (uint32_t)code.numRegs,
        .resident_blocks = (uint32_t)resident,
        .occupancy = (double)(busiest * warps) / info->warps_per_multiprocessor,
        .waves = (double)j->grid / ((double)resident * info->multiprocessors)};
    snprintf(launch->limit, sizeof launch->limit, "%s",
             busiest < (uint64_t)resident ? "the grid" : occupancy_limit(info, launch, warps));
    return suggest_launch(info, kernel, code.maxThreadsPerBlock, launch, err);
}
