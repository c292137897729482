/* NVIDIA's run-time compiler. It is loaded when a sampler first needs it, so pibench starts without it. */
#ifndef BENCH_SAMPLER_NVRTC_H
#define BENCH_SAMPLER_NVRTC_H

#include "bench/text/text.h"

/* The caller frees both. */
typedef struct {
    char *image; /* a cubin */
    char *log;
} nvrtc_output;

/* Any thread may call it. A text that does not compile fails with STATUS_USAGE, and the compiler's message.
 */
bool nvrtc_compile(const char *source, const text_list *options, nvrtc_output *output, error *err);

/* Adds the options that find cuRAND's headers, which come from the user's toolkit. */
bool nvrtc_find_curand(text_list *options, error *err);

#endif
