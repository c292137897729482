/* The one-thread kernels that go before and after the counting. */
#include "kernels/launch.h"

/* Keeps the card busy while the host queues the events and kernels to be timed, so that they run back to
 * back. It waits for the clock, not for the host, so nothing can deadlock it. */
static __global__ void gate() {
    const long long start = clock64();
    while (clock64() - start < 60000) continue;
}

/* A copy engine would notice the end of the counting only every 8 us or so. */
static __global__ void deliver(const kernel_args args) {
    *args.host_total = *args.total;
    *args.total = 0;
}

const void *kernel_deliver(void) { return (void *)deliver; }
const void *kernel_gate(void) { return (void *)gate; }
