#include "kernels/launch.h"

/* Keeps the card busy while the host queues the events and kernels to be timed, so that they run back to
 * back. It waits for the clock, not for the host, so nothing can deadlock it. */
static __global__ void gate() {
    const long long start = clock64();
    while (clock64() - start < 60000) continue;
}

const void *kernel_gate(void) { return (void *)gate; }
