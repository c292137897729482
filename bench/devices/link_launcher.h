/* What the launcher that started this process, such as mpirun or srun, says of it. */
#ifndef BENCH_DEVICES_LINK_LAUNCHER_H
#define BENCH_DEVICES_LINK_LAUNCHER_H

#include <stdbool.h>

typedef struct {
    const char *variable; /* of the environment, that gave the count */
    long count;
} launched_tasks;

/* Whether this process is one of several copies that were started together. */
bool launcher_started_several(launched_tasks *tasks);

#endif
