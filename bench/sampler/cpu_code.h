/* Compiles a sampler for the CPU. */
#ifndef BENCH_SAMPLER_CPU_CODE_H
#define BENCH_SAMPLER_CPU_CODE_H

#include "core/backend.h"

/* As sampler_compiler's for_cpu. */
sampler_function *cpu_code_compile(const config *c, error *err);

/* The compiler's flags for an instruction set. */
const char *cpu_code_isa_flags(isa_id isa);

#endif
