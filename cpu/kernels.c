#include "cpu/kernels.h"

#define KERNELS(isa)                                                                                         \
    { cpu_scalar_##isa, cpu_tuned_##isa, cpu_lanes_##isa }

const cpu_kernels *cpu_kernels_for(isa_id isa) {
    static const cpu_kernels built[ISA_COUNT] = {
#if defined __x86_64__
        [ISA_AVX512] = KERNELS(avx512),
        [ISA_AVX2] = KERNELS(avx2),
#elif defined __aarch64__
        [ISA_NEON] = KERNELS(neon),
#endif
        [ISA_GENERIC] = KERNELS(generic),
    };
#ifdef __x86_64__
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    const bool avx512 = avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
                        __builtin_cpu_supports("avx512vl");
    if ((isa == ISA_AVX2 && !avx2) || (isa == ISA_AVX512 && !avx512)) return NULL;
#endif
    return built[isa].tuned ? &built[isa] : NULL;
}

isa_id cpu_best_isa(void) {
    isa_id isa = ISA_BEST + 1;
    while (!cpu_kernels_for(isa)) isa++;
    return isa;
}
