/* Without the CUDA toolkit there is no oracle and no GPU, and the tests that need them are skipped. */
#include "tests/support/exact.h"

#include <stdlib.h>

bool oracle_exists(void) { return false; }

uint32_t oracle_count(const job *j, uint64_t stream, uint64_t first_point, uint32_t points) {
    (void)j, (void)stream, (void)first_point, (void)points;
    abort();
}

uint32_t count_state_on_gpu(const config *c, rng_state s, uint32_t points) {
    (void)c, (void)s, (void)points;
    abort();
}
