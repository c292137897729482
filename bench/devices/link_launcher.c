#include "bench/devices/link_launcher.h"

#include "core/portable.h"

#include <stdlib.h>

/* Innermost first: an mpirun inside a Slurm job passes Slurm's variables on, but they describe its own
 * daemons. */
static const struct {
    const char *count, *index;
} launchers[] = {{"OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_RANK"},
                 {"PMI_SIZE", "PMI_RANK"},
                 {"SLURM_STEP_NUM_TASKS", "SLURM_PROCID"}};

static long number_in(const char *variable, long otherwise) {
    const char *text = getenv(variable);
    return text && *text ? strtol(text, NULL, 10) : otherwise;
}

/* `srun -n 8 --pty bash` counts eight tasks, but gives a shell to the first alone, so what is typed there
 * runs once. */
static bool is_in_interactive_shell(const char *index_variable) {
    return getenv("SLURM_PTY_PORT") && number_in(index_variable, -1) == 0;
}

bool launcher_started_several(launched_tasks *tasks) {
    for (size_t i = 0; i < COUNT_OF(launchers); i++) {
        *tasks = (launched_tasks){launchers[i].count, number_in(launchers[i].count, 0)};
        if (tasks->count) return tasks->count > 1 && !is_in_interactive_shell(launchers[i].index);
    }
    return false;
}
