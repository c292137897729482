/* Compiles the samplers of many configurations at once, before anything is timed or written. */
#ifndef BENCH_MEASURE_PRECOMPILE_H
#define BENCH_MEASURE_PRECOMPILE_H

#include "core/backend.h"

/* Start it zeroed. */
typedef struct {
    struct compile_task *tasks;
    size_t count;
} compile_list;

/* Adds what the device will run, unless that is pi or is on the list already. */
void compile_list_add(compile_list *list, backend *b, const config *c);
/* The same, and also what `cpu` will replay it with. */
void compile_list_add_with_replay(compile_list *list, backend *b, const config *c, backend *cpu,
                                  bool every_stream);
/* Compiles on all cores, and frees the list. */
bool compile_list_run(compile_list *list, error *err);

#endif
