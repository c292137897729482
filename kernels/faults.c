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
    case cudaErrorSystemNotReady:
        return "a daemon of the driver is not running, though nvidia-smi may look healthy; on a node with "
               "NVSwitch, start Fabric Manager (systemctl start nvidia-fabricmanager) of the driver's version";
    case cudaErrorCompatNotSupportedOnDevice:
        return "CUDA's forward-compatibility library was loaded, and does not serve this card; take the compat "
               "folder out of LD_LIBRARY_PATH, or update the driver";
    case cudaErrorMpsConnectionFailed:
        return "the MPS daemon cannot be reached; start it with nvidia-cuda-mps-control -d, or correct "
               "CUDA_MPS_PIPE_DIRECTORY";
    case cudaErrorMpsRpcFailure:
        return "the MPS server did not answer a call; read its server.log, and restart MPS";
    case cudaErrorMpsServerNotReady:
        return "the MPS server is not ready, as after another client's crash; wait, and try again";
    case cudaErrorMpsMaxClientsReached:
        return "the MPS server has no room for another client; start fewer processes on the card";
    case cudaErrorMpsMaxConnectionsReached:
        return "the MPS server has no connections left; lower CUDA_DEVICE_MAX_CONNECTIONS, or start fewer "
               "processes on the card";
    case cudaErrorMpsClientTerminated:
        return "the MPS server ended this process's work; read its server.log for the cause, and start again";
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

/* As CUDA_ARCH takes it, or 0 if the card does not say. */
static int current_architecture(void) {
    int device;
    struct cudaDeviceProp card;
    if (cudaGetDevice(&device) != cudaSuccess) return 0;
    if (cudaGetDeviceProperties(&card, device) != cudaSuccess) return 0;
    return 10 * card.major + card.minor;
}

/* The advice is the card's own number, since CUDA_ARCH=all has no code for a Jetson. */
static bool missing_code_fault(cudaError_t code, error *err) {
    enum { OLDEST_IN_CUDA_13 = 75 };
    const int architecture = current_architecture();
    if (!architecture)
        return fail(err, STATUS_FAILED, "this build has no code for the card; run make on this machine (%s)",
                    cudaGetErrorName(code));
    return fail(err, STATUS_FAILED, "this build has no code for the card; run make CUDA_ARCH=%d%s (%s)",
                architecture, architecture < OLDEST_IN_CUDA_13 ? " with a CUDA 12 toolkit" : "",
                cudaGetErrorName(code));
}

bool cuda_ok(cudaError_t code, error *err) {
    if (code == cudaSuccess) return true;
    if (code == cudaErrorInsufficientDriver) return driver_fault(err);
    if (code == cudaErrorNoKernelImageForDevice || code == cudaErrorInvalidDeviceFunction)
        return missing_code_fault(code, err);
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
