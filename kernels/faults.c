#include "kernels/faults.h"

#include <stdlib.h>

#define GET_DRIVER "from https://www.nvidia.com/drivers (under WSL2, on Windows alone)"

static const char *advice(cudaError_t code) {
    switch (code) {
    case cudaErrorStubLibrary:
        return "the toolkit's stub libcuda was loaded in place of the driver's; take the stubs folder out of "
               "LD_LIBRARY_PATH";
    case cudaErrorNoDevice:
        return getenv("CUDA_VISIBLE_DEVICES")
                   ? "CUDA_VISIBLE_DEVICES hides every GPU; unset it, or ask your scheduler for a GPU"
                   : "the driver sees no GPU; check nvidia-smi, and start a container with --gpus all";
    case cudaErrorSystemDriverMismatch:
        return "the driver's library and kernel module differ; restart the machine after a driver update";
    case cudaErrorNoKernelImageForDevice:
    case cudaErrorInvalidDeviceFunction:
        return "this build has no code for the card; run make CUDA_ARCH=all (Volta and older need CUDA 12)";
    case cudaErrorUnsupportedPtxVersion:
        return "the driver is too old to compile this build's PTX; run make on this machine, or update the driver";
    case cudaErrorDevicesUnavailable:
        return "the card is in exclusive use by another process; wait for it, or pick another with --device";
    case cudaErrorMemoryAllocation:
        return "the card is out of memory; end what nvidia-smi shows using it, or lower --grid";
    case cudaErrorLaunchOutOfResources:
        return "the block needs more registers than the card has; lower --block";
    case cudaErrorLaunchTimeout:
        return "the display watchdog ended a launch; close what else uses the card, or use one with no display";
    case cudaErrorIllegalAddress:
    case cudaErrorIllegalInstruction:
    case cudaErrorLaunchFailure:
    case cudaErrorECCUncorrectable:
    case cudaErrorContextIsDestroyed:
        return "the card's context was lost; look for Xid lines in dmesg for the cause";
    default: return "a CUDA call failed; check the card with nvidia-smi";
    }
}

/* The runtime gives one code for a missing driver and for an old one. */
static bool driver_fault(error *err) {
    int driver = 0;
    cudaDriverGetVersion(&driver);
    if (!driver)
        return fail(err, STATUS_FAILED,
                    "no NVIDIA driver was found; if there is a card, install one " GET_DRIVER);
    return fail(
        err, STATUS_FAILED,
        "the driver serves CUDA %d.%d, but this build needs CUDA %d; rebuild with that older toolkit, or "
        "update the driver " GET_DRIVER,
        driver / 1000, driver % 1000 / 10, CUDART_VERSION / 1000);
}

bool cuda_ok(cudaError_t code, error *err) {
    if (code == cudaSuccess) return true;
    if (code == cudaErrorInsufficientDriver) return driver_fault(err);
    return fail(err, code == cudaErrorLaunchOutOfResources ? STATUS_UNFIT : STATUS_FAILED, "%s (%s)",
                advice(code), cudaGetErrorName(code));
}

bool cuda_sampler_ok(cudaError_t code, error *err) {
    switch (code) {
    case cudaErrorIllegalAddress:
    case cudaErrorIllegalInstruction:
    case cudaErrorMisalignedAddress:
    case cudaErrorInvalidAddressSpace:
    case cudaErrorHardwareStackError:
    case cudaErrorInvalidPc:
    case cudaErrorLaunchFailure:
        return fail(
            err, STATUS_FAILED,
            "the sampler crashed on the GPU (%s); look for an index out of range, a bad pointer or deep "
            "recursion",
            cudaGetErrorName(code));
    case cudaErrorLaunchTimeout:
        return fail(err, STATUS_FAILED,
                    "the display watchdog ended a launch; look for an endless loop in the sampler");
    default: return cuda_ok(code, err);
    }
}
