#include "bench/sampler/nvrtc.h"

#include "bench/sampler/cc.h"
#include "bench/text/file.h"
#include "core/portable.h"

#include <dlfcn.h>
#include <glob.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

/* The Makefile sets these to the toolkit that pibench was built with. */
#ifndef TOOLKIT_FOLDER
#define TOOLKIT_FOLDER "/usr/local/cuda"
#define TOOLKIT_MAJOR "13"
#endif
#define LIBRARY "libnvrtc.so." TOOLKIT_MAJOR

/* The part of NVRTC's interface in use, declared here so that building needs no nvrtc.h. */
enum { NVRTC_SUCCESS = 0, NVRTC_ERROR_COMPILATION = 6 };
typedef struct {
    int (*create)(void **program, const char *source, const char *name, int headers, const char *const *texts,
                  const char *const *names);
    int (*compile)(void *program, int count, char *const *options);
    int (*log_size)(void *program, size_t *size);
    int (*log)(void *program, char *log);
    int (*image_size)(void *program, size_t *size);
    int (*image)(void *program, char *image);
    int (*destroy)(void **program);
    const char *(*describe)(int result);
} nvrtc_functions;

static nvrtc_functions nvrtc; /* written once, by load_library */

/* The first file that matches the pattern within a toolkit, or NULL. CUDA_HOME, if it is set, is the only
 * toolkit looked in. The caller frees the result. */
static char *find_in_toolkit(const char *pattern) {
    const char *home = getenv("CUDA_HOME");
    const char *const toolkits[] = {home && *home ? home : TOOLKIT_FOLDER, "/usr/local/cuda"};
    const size_t count = home && *home ? 1 : COUNT_OF(toolkits);
    char *path = NULL;
    for (size_t i = 0; i < count && !path; i++) {
        char *whole = text_format("%s/%s", toolkits[i], pattern);
        glob_t matches;
        if (glob(whole, GLOB_BRACE, NULL, &matches) == 0) path = text_format("%s", matches.gl_pathv[0]);
        globfree(&matches);
        free(whole);
    }
    return path;
}

static void load_library(void) {
    char *path = find_in_toolkit("{lib64,lib,targets/*/lib}/" LIBRARY);
    void *library = dlopen(path ? path : LIBRARY, RTLD_NOW);
    free(path);
    if (!library) return;
    nvrtc =
        (nvrtc_functions){dlsym(library, "nvrtcCreateProgram"),     dlsym(library, "nvrtcCompileProgram"),
                          dlsym(library, "nvrtcGetProgramLogSize"), dlsym(library, "nvrtcGetProgramLog"),
                          dlsym(library, "nvrtcGetCUBINSize"),      dlsym(library, "nvrtcGetCUBIN"),
                          dlsym(library, "nvrtcDestroyProgram"),    dlsym(library, "nvrtcGetErrorString")};
}

static char *fetch(void *program, int (*size_of)(void *, size_t *), int (*copy)(void *, char *)) {
    size_t size = 0;
    size_of(program, &size);
    char *bytes = allocate(size + 1, 1);
    copy(program, bytes);
    return bytes;
}

bool nvrtc_compile(const char *source, const text_list *options, nvrtc_output *output, error *err) {
    static pthread_once_t loaded = PTHREAD_ONCE_INIT;
    pthread_once(&loaded, load_library);
    *output = (nvrtc_output){0};
    if (!nvrtc.create)
        return fail(err, STATUS_FAILED,
                    "a sampler needs NVRTC to run on a GPU, and " LIBRARY
                    " was not found; install the CUDA toolkit "
                    "(or conda-forge's cuda-nvrtc) and set CUDA_HOME to it, or give --device cpu");
    void *program = NULL;
    const char *const header_name = "cuda/std/type_traits";
    const char *const header_text = file_builtin("bench/sampler/code/type_traits.cuh");
    int result = nvrtc.create(&program, source, "<pibench>", 1, &header_text, &header_name);
    if (result == NVRTC_SUCCESS) result = nvrtc.compile(program, (int)options->count, options->items);
    output->log = fetch(program, nvrtc.log_size, nvrtc.log);
    if (result == NVRTC_SUCCESS)
        output->image = fetch(program, nvrtc.image_size, nvrtc.image);
    else if (result == NVRTC_ERROR_COMPILATION)
        compiler_complaint(err, "NVRTC, which takes it as C++ for the GPU,", output->log);
    else
        error_set(err, STATUS_FAILED,
                  "NVRTC failed (%s): %.300s; the toolkit may be too old or too new for the card",
                  nvrtc.describe(result), output->log);
    nvrtc.destroy(&program);
    return output->image;
}

bool nvrtc_find_curand(text_list *options, error *err) {
    char *header = find_in_toolkit("{include,targets/*/include}/curand_kernel.h");
    if (!header)
        return fail(
            err, STATUS_FAILED,
            "the curand kernel needs cuRAND's headers to compile a sampler, and curand_kernel.h was not found; "
            "install the CUDA toolkit (or conda-forge's libcurand-dev) and set CUDA_HOME to it, or give "
            "--kernel tuned");
    const int folder_length = (int)(basename(header) - header);
    text_list_add(options, text_format("-I%.*s", folder_length, header));
    text_list_add(options, text_format("-I%.*scccl", folder_length, header)); /* from CUDA 13 on */
    free(header);
    return true;
}
