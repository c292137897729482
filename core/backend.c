#include "core/backend.h"

const char *const kernel_names[] = {"scalar", "naive", "curand", "tuned", NULL};
const char *const isa_names[] = {"best", "avx512", "avx2", "neon", "generic", NULL};
const char *const gpu_path_names[] = {"best", "fp64", "integer", NULL};
