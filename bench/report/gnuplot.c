#include "bench/report/gnuplot.h"

#include "bench/text/file.h"
#include "core/portable.h"
#include "cpu/host.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_AT_ONCE = 6, LONGEST_LOG = 1 << 20 };

/* Returns 0 if it could not be started. `log` is a path from within the folder. */
static pid_t start(const char *folder, const char *log, char *const *arguments) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, folder);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log, O_WRONLY | O_CREAT, 0666);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    pid_t child;
    if (posix_spawnp(&child, "gnuplot", &actions, NULL, arguments, environ)) child = 0;
    posix_spawn_file_actions_destroy(&actions);
    return child;
}

static bool succeeds(pid_t child) {
    int status;
    return child && waitpid(child, &status, 0) == child && status == 0;
}

bool gnuplot_is_present(void) {
    return succeeds(start(".", "/dev/null", (char *[]){"gnuplot", "--version", NULL}));
}

/* gnuplot exits with 0 on a full disk, so each picture must be seen to end as its format does. */
static bool is_whole(const char *folder, const char *name, const char *suffix, const char *ending) {
    char *path = text_format("%s/%s%s", folder, name, suffix);
    contents file;
    const size_t tail = 32;
    const bool whole = file_read(path, SIZE_MAX / 4, &file, &(error){0}) && file.size > tail &&
                       memmem(file.bytes + file.size - tail, tail, ending, strlen(ending));
    free(file.bytes);
    free(path);
    return whole;
}

static void finish(pid_t child, const char *folder, const char *name, error *err) {
    const bool ran = succeeds(child);
    if (ran && is_whole(folder, name, ".svg", "</svg>") && is_whole(folder, name, "-phone.svg", "</svg>") &&
        is_whole(folder, name, ".png", "IEND"))
        return;
    char *path = text_format("%s/%s.log", folder, name);
    contents log;
    const bool said = file_read(path, LONGEST_LOG, &log, &(error){0}) && !ran && log.size;
    error_set(err, STATUS_FAILED, "gnuplot could not draw the chart '%s': %s", name,
              said ? log.bytes + (log.size > 200 ? log.size - 200 : 0) : "is the disk full?");
    free(log.bytes);
    free(path);
}

bool gnuplot_draw(const char *folder, const text_list *names, error *err) {
    const size_t at_once = clamp_u64(host_cores(), 2, MOST_AT_ONCE);
    pid_t children[MOST_AT_ONCE] = {0};
    for (size_t i = 0; i < names->count + at_once; i++) {
        if (i >= at_once) finish(children[i % at_once], folder, names->items[i - at_once], err);
        if (i >= names->count) continue;
        char *script = text_format("%s.gp", names->items[i]), *log = text_format("%s.log", names->items[i]);
        children[i % at_once] =
            start(folder, log, (char *[]){"gnuplot", "-d", "-e", "phone = 1", script, NULL});
        free(script);
        free(log);
    }
    return !err->status;
}
