#include "bench/measure/precompile.h"

#include "bench/measure/audit.h"
#include "core/stop.h"
#include "cpu/host.h"

#include <stdlib.h>

struct compile_task {
    backend *backend;
    config config;
};

void compile_list_add(compile_list *list, backend *b, const config *c) {
    if (!c->job.sampler) return;
    for (size_t i = 0; i < list->count; i++)
        if (list->tasks[i].backend == b && config_same_code(&list->tasks[i].config, c)) return;
    list->tasks = grow(list->tasks, list->count, sizeof *list->tasks);
    list->tasks[list->count] = (struct compile_task){b, *c};
    list->count++;
}

void compile_list_add_with_replay(compile_list *list, backend *b, const config *c, backend *cpu,
                                  bool every_stream) {
    compile_list_add(list, b, c);
    const config replay = audit_replay_config(&b->info, c, every_stream);
    compile_list_add(list, cpu, &replay);
}

static void compile_in_parallel(const compile_list *list, error *failures) {
#pragma omp parallel for schedule(dynamic) num_threads(min_u64(list->count, host_cores()))
    for (size_t i = 0; i < list->count; i++) {
        const backend *b = list->tasks[i].backend;
        if (b->compile && stop_check(&failures[i])) b->compile(b, &list->tasks[i].config, &failures[i]);
    }
}

/* Ranks compile only as they prepare. Whether the launch fits is for the measurement to find. */
static void compile_by_preparing(const struct compile_task *task, error *failure) {
    launch_info unused;
    task->backend->prepare(task->backend, &task->config, &unused, failure);
    if (failure->status == STATUS_UNFIT) failure->status = STATUS_OK;
}

bool compile_list_run(compile_list *list, error *err) {
    if (!list->count) return true;
    error *failures = allocate(list->count, sizeof *failures);
    compile_in_parallel(list, failures);
    for (size_t i = 0; i < list->count && !err->status; i++) {
        if (!list->tasks[i].backend->compile) compile_by_preparing(&list->tasks[i], &failures[i]);
        error_take(err, &failures[i]);
    }
    free(failures);
    free(list->tasks);
    *list = (compile_list){0};
    return !err->status;
}
