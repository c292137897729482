/* Compiles a sampler for a GPU. */
#ifndef BENCH_SAMPLER_GPU_CODE_H
#define BENCH_SAMPLER_GPU_CODE_H

#include "bench/sampler/program.h"

/* As sampler_compiler's for_gpu. */
bool gpu_code_compile(const config *c, int architecture, sampler_gpu_code *code, error *err);

/* The rest is shared with the program that pibench tune exports. */

/* All that comes before the user's text. */
void gpu_code_add_machinery(program *p, const config *c);
/* The user's text and its kernel, pibench_run. */
void gpu_code_add_sampler(program *p, const config *c, const char *text);
/* For nvcc and NVRTC alike. */
void gpu_code_add_options(text_list *options, const config *c);
/* The dynamic shared memory that each thread needs. */
uint32_t gpu_code_thread_shared_bytes(const config *c);

#endif
