/* Stands in for the CUDA runtime and the device code, so that the real host code runs with no GPU. Kernels
 * count on the CPU, and events follow a simple model of a card. The environment sets the scene:
 *
 *   FAKE_CARDS   how many (1)                  FAKE_DRIVER  its CUDA version (the toolkit's)
 *   FAKE_SLOW    a card 20% slower, or "all"   FAKE_WRONG   a card that miscounts its 30th launch
 *   FAKE_FAULT   "FUNCTION CODE CALLS CARD": the function fails with the code after so many calls */
#include "cpu/kernels.h"
#include "kernels/launch.h"

#include <cuda_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MULTIPROCESSORS = 4, MOST_CARDS = 8 };

typedef struct {
    bool seeds;
    kernel_id kernel;
    int pair;
} fake_kernel;

static _Thread_local int current;
static struct {
    double clock_ms;
    int launches, calls;
} cards[MOST_CARDS];

static jump_tables *tables;
__attribute__((constructor)) static void make_tables(void) { tables = jump_tables_make(); }

static int setting(const char *name, int otherwise) {
    const char *text = getenv(name);
    return text ? (int)strtol(text, NULL, 10) : otherwise;
}

static cudaError_t outcome(const char *function) {
    char *rest = getenv("FAKE_FAULT");
    if (!rest || strncmp(rest, function, strlen(function)) != 0 || rest[strlen(function)] != ' ')
        return cudaSuccess;
    const long code = strtol(rest + strlen(function), &rest, 10), after = strtol(rest, &rest, 10);
    return strtol(rest, NULL, 10) == current && cards[current].calls++ >= after ? (cudaError_t)code
                                                                                : cudaSuccess;
}
#define OUTCOME outcome(__func__)

static kernel_entry entry(const config *c) {
    static fake_kernel kernels[MOST_CARDS][KERNEL_COUNT][PAIR_COUNT][2];
    const int pair = pair_of(c->job.rng, c->job.precision);
    fake_kernel *k = kernels[current][c->kernel][pair];
    k[0] = (fake_kernel){false, c->kernel, pair};
    k[1] = (fake_kernel){true, c->kernel, pair};
    const void *seed = c->kernel == KERNEL_NAIVE || c->job.rng == RNG_PHILOX ? NULL : k + 1;
    return (kernel_entry){k, seed, seed, 128, 128, 8};
}
kernel_entry kernel_naive(const config *c, uint32_t multiprocessors) {
    return (void)multiprocessors, entry(c);
}
kernel_entry kernel_curand(const config *c, uint32_t multiprocessors) {
    return (void)multiprocessors, entry(c);
}
kernel_entry kernel_tuned(const config *c, uint32_t multiprocessors) {
    return (void)multiprocessors, entry(c);
}
const void *kernel_gate(void) { return cards; }
const void *kernel_deliver(void) { return &tables; }

/* A kernel that loads states draws from wherever they were left, rightly or not. */
static void count(const fake_kernel *k, const kernel_args *a) {

    const job j = job_default(k->pair, a->seed, 1);
    const bool loads = k->kernel == KERNEL_NAIVE ? a->resume : j.rng != RNG_PHILOX;
    piece *const held = a->states; /* where the states would stand */
    const piece from = loads ? *held : a->piece;
    if (a->stream_hits) memset(a->stream_hits, 0, a->piece.streams * sizeof *a->stream_hits);
    *a->total +=
        cpu_kernels_for(cpu_best_isa())
            ->tuned(&(cpu_task){tables, &j, a->piece,
                                jump_to(tables, &j, from.first_stream, from.first_point), a->stream_hits});
    if (a->keep) *held = from, held->first_point += a->piece.points;
    if (current == setting("FAKE_WRONG", -1) && a->piece.streams > 1 && ++cards[current].launches == 30)
        ++*a->total;
}

cudaError_t cudaLaunchKernel(const void *func, dim3 gridDim, dim3 blockDim, void **args, size_t sharedMem,
                             cudaStream_t stream) {
    (void)sharedMem, (void)stream;
    const fake_kernel *k = func;
    const kernel_args *a = args[0];
    if (func == kernel_deliver()) *a->host_total = *a->total, *a->total = 0;
    if (func == kernel_gate() || func == kernel_deliver()) return cudaSuccess;
    if (k->seeds) {
        *(piece *)a->states = a->piece;
        cards[current].clock_ms += 1e-4 * a->piece.streams;
        return cudaSuccess;
    }
    count(k, a);
    /* Blocks go round the multiprocessors, and each needs 512 threads to be busy. */
    const char *slow = getenv("FAKE_SLOW");
    const double busiest = (double)(divide_up(gridDim.x, MULTIPROCESSORS) * blockDim.x);
    const double each = (double)piece_total_points(&a->piece) / a->piece.streams;
    cards[current].clock_ms +=
        0.004 + 4e-6 * fmax(busiest, 512) * each * (1 + k->pair) / (k->kernel == KERNEL_TUNED ? 2 : 1) *
                    (slow && (!strcmp(slow, "all") || setting("FAKE_SLOW", 0) == current) ? 1.25 : 1);
    return OUTCOME;
}

cudaError_t cudaGetDeviceCount(int *count) {
    *count = setting("FAKE_CARDS", 1);
    return OUTCOME;
}

cudaError_t cudaDriverGetVersion(int *driverVersion) {
    *driverVersion = setting("FAKE_DRIVER", CUDART_VERSION);
    return cudaSuccess;
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *prop, int device) {
    *prop = (struct cudaDeviceProp){.name = "Fake card",
                                    .uuid = {{(char)device}},
                                    .multiProcessorCount = MULTIPROCESSORS,
                                    .maxThreadsPerBlock = 1024,
                                    .maxThreadsPerMultiProcessor = 2048,
                                    .major = 9,
                                    .pciBusID = 16 + device};
    return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attr, int device) {
    *value = attr == cudaDevAttrSingleToDoublePrecisionPerfRatio ? (device ? 64 : 2) : 0;
    return cudaSuccess;
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attr, const void *func) {
    const bool heavy = func != cards && ((const fake_kernel *)func)->kernel == KERNEL_NAIVE;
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
    (void)kind, (void)stream;
    memcpy(dst, src, count);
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
const char *cudaGetErrorName(cudaError_t code) { return (void)code, "injected"; }
