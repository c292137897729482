/* Stands in for the CUDA runtime. Memory is the host's, and events follow a simple model of a card. */
#include "tests/fake/card.h"

#include <cuda_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static _Thread_local int current;
static struct {
    double clock_ms;
    int calls;
    _Atomic int launches;
} cards[FAKE_MOST_CARDS];

int fake_current_card(void) { return current; }

int fake_setting(const char *name, int otherwise) {
    const char *text = getenv(name);
    return text ? (int)strtol(text, NULL, 10) : otherwise;
}

static cudaError_t outcome(const char *function) {
    char *rest = getenv("FAKE_FAULT");
    const size_t length = strlen(function);
    if (!rest || strncmp(rest, function, length) != 0 || rest[length] != ' ') return cudaSuccess;
    const long code = strtol(rest + length, &rest, 10);
    const long healthy_calls = strtol(rest, &rest, 10);
    const long card = strtol(rest, NULL, 10);
    if (card != current) return cudaSuccess;
    cards[current].calls++;
    if (cards[current].calls <= healthy_calls) return cudaSuccess;
    if (code >= 0) return (cudaError_t)code;
    for (;;) pause();
}
#define OUTCOME outcome(__func__)

/* Cards that are loaded one after another never get past this. */
static void keep_in_step(void) {
    enum { MEETING_LAUNCH = 20, POLL_US = 1000 };
    cards[current].launches++;
    if (cards[current].launches != MEETING_LAUNCH || !fake_setting("FAKE_LOCKSTEP", 0)) return;
    for (int card = 0; card < fake_setting("FAKE_CARDS", 1); card++)
        while (cards[card].launches < MEETING_LAUNCH) usleep(POLL_US);
}

cudaError_t cudaLaunchKernel(const void *func, dim3 gridDim, dim3 blockDim, void **args, size_t sharedMem,
                             cudaStream_t stream) {
    (void)sharedMem, (void)stream;
    keep_in_step();
    cards[current].clock_ms += fake_launch(func, gridDim.x, blockDim.x, args[0]);
    return OUTCOME;
}

cudaError_t cudaGetDeviceCount(int *count) {
    *count = fake_setting("FAKE_CARDS", 1);
    return OUTCOME;
}

cudaError_t cudaDriverGetVersion(int *driverVersion) {
    *driverVersion = fake_setting("FAKE_DRIVER", CUDART_VERSION);
    return cudaSuccess;
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *prop, int device) {
    const int architecture = fake_setting("FAKE_ARCHITECTURE", 90);
    const int serial = fake_setting("FAKE_SERIAL", 0) + device;
    *prop = (struct cudaDeviceProp){.name = "Fake card",
                                    .uuid = {{(char)serial}},
                                    .multiProcessorCount =
                                        fake_setting("FAKE_MULTIPROCESSORS", FAKE_MULTIPROCESSORS),
                                    .maxThreadsPerBlock = 1024,
                                    .maxThreadsPerMultiProcessor = 2048,
                                    .major = architecture / 10,
                                    .minor = architecture % 10,
                                    .pciBusID = 16 + device};
    const char *name = getenv("FAKE_NAME");
    if (name) snprintf(prop->name, sizeof prop->name, "%s", name);
    return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attr, int device) {
    *value = attr == cudaDevAttrSingleToDoublePrecisionPerfRatio ? (device ? 64 : 2) : 0;
    return cudaSuccess;
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attr, const void *func) {
    const bool heavy = fake_needs_many_registers(func);
    *attr = (struct cudaFuncAttributes){.numRegs = heavy ? 80 : 32,
                                        .maxThreadsPerBlock = heavy ? 768 : 1024,
                                        .binaryVersion = 90,
                                        .ptxVersion = 90};
    return OUTCOME;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *numBlocks, const void *func, int blockSize,
                                                          size_t dynamicSMemSize) {
    (void)func, (void)dynamicSMemSize;
    *numBlocks = (int)min_u64(32, 64 / divide_up((uint64_t)blockSize, 32));
    return cudaSuccess;
}

cudaError_t cudaGetDevice(int *device) {
    *device = current;
    return cudaSuccess;
}

cudaError_t cudaSetDevice(int device) {
    current = device;
    return OUTCOME;
}

cudaError_t cudaMalloc(void **devPtr, size_t size) {
    const cudaError_t code = OUTCOME;
    *devPtr = code ? NULL : memset(allocate(size, 1), 0xa5, size);
    return code;
}

cudaError_t cudaFree(void *devPtr) {
    free(devPtr);
    return cudaSuccess;
}

cudaError_t cudaMemcpyAsync(void *dst, const void *src, size_t count, enum cudaMemcpyKind kind,
                            cudaStream_t stream) {
    (void)stream;
    const bool lost = kind == cudaMemcpyHostToDevice && fake_setting("FAKE_LOST_UPLOAD", 0);
    if (!lost) memcpy(dst, src, count);
    return cudaSuccess;
}

cudaError_t cudaMemsetAsync(void *devPtr, int value, size_t count, cudaStream_t stream) {
    (void)stream;
    memset(devPtr, value, count);
    return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    (void)stream;
    *(double *)event = cards[current].clock_ms;
    return cudaSuccess;
}

cudaError_t cudaEventElapsedTime(float *ms, cudaEvent_t start, cudaEvent_t end) {
    *ms = (float)(*(double *)end - *(double *)start);
    return cudaSuccess;
}

cudaError_t cudaMallocHost(void **ptr, size_t size) { return (void)(*ptr = allocate(size, 1)), cudaSuccess; }
cudaError_t cudaFreeHost(void *ptr) { return cudaFree(ptr); }
cudaError_t cudaEventCreate(cudaEvent_t *event) { return cudaMallocHost((void **)event, sizeof(double)); }
cudaError_t cudaEventDestroy(cudaEvent_t event) { return cudaFree(event); }
cudaError_t cudaStreamCreateWithFlags(cudaStream_t *pStream, unsigned flags) {
    return cudaMallocHost((void **)pStream, flags);
}
cudaError_t cudaStreamDestroy(cudaStream_t stream) { return cudaFree(stream); }
cudaError_t cudaStreamSynchronize(cudaStream_t stream) { return (void)stream, OUTCOME; }
cudaError_t cudaStreamQuery(cudaStream_t stream) { return (void)stream, OUTCOME; }
const char *cudaGetErrorName(cudaError_t code) { return (void)code, "injected"; }
