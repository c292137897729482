/* The exactness checks for every instruction set, as a program that a cross compiler can build. */
#include "cpu/cpu.h"
#include "cpu/kernels.h"
#include "tests/support/exact.h"

#include <stdio.h>

int main(void) {
    backend *cpu = cpu_open(2);
    bool ok = true;
    for (isa_id isa = ISA_BEST + 1; isa < ISA_COUNT; isa++) {
        if (!cpu_kernels_for(isa)) continue;
        const size_t counts = check_known_counts(cpu, (config){.kernel = KERNEL_TUNED, .isa = isa}, 1300000);
        const size_t circle = check_circle(count_state_on_cpu, (config){.isa = isa}, 140);
        printf("%s: %zu known counts, %zu points beside the circle\n", isa_names[isa], counts, circle);
        ok = ok && counts && circle &&
             check_known_counts(cpu, (config){.kernel = KERNEL_SCALAR, .isa = isa}, 40000);
    }
    cpu->close(cpu);
    return !ok;
}
