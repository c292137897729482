#include "bench/sampler/cc.h"

#include "bench/text/file.h"
#include "bench/text/text.h"
#include "core/stop.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LARGEST_OUTPUT = 1 << 28, POLL_US = 1000 };

/* C's usual warnings of these are errors in C++, and so on the GPU. */
#define COMMON_FLAGS                                                                                         \
    "-std=gnu11 -fgnu89-inline -fno-math-errno -Werror=implicit-function-declaration -Werror=return-type "   \
    "-Werror=int-conversion -Werror=incompatible-pointer-types"
#define LIBRARY_FLAGS "-shared -fPIC -fvisibility=hidden -Wl,--no-undefined"

/* A folder of its own for one compilation. */
typedef struct {
    char *folder, *source, *output, *log;
} workspace;

static const char *compiler_command(void) {
    const char *chosen = getenv("CC");
    return chosen && chosen[strspn(chosen, " ")] ? chosen : "cc";
}

static bool open_workspace(workspace *space, const char *source, error *err) {
    const char *temporary = getenv("TMPDIR");
    *space = (workspace){text_format("%s/pibench-XXXXXX", temporary && *temporary ? temporary : "/tmp")};
    if (!mkdtemp(space->folder))
        return fail(err, STATUS_FAILED,
                    "cannot make a folder like %s: %s; set TMPDIR to one that can be written", space->folder,
                    strerror(errno));
    space->source = text_format("%s/sampler.c", space->folder);
    space->output = text_format("%s/output", space->folder);
    space->log = text_format("%s/log", space->folder);
    FILE *out = file_create(space->folder, "sampler.c", err);
    if (!out) return false;
    fputs(source, out);
    return file_close(out, space->source, err);
}

static void close_workspace(workspace *space) {
    char *const files[] = {space->source, space->output, space->log};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        if (files[i]) unlink(files[i]);
        free(files[i]);
    }
    if (space->source) rmdir(space->folder);
    free(space->folder);
}

static void add_words(text_list *words, const char *text) {
    text_list parts = text_split(text, ' ');
    for (size_t i = 0; i < parts.count; i++)
        if (*parts.items[i]) text_list_add(words, text_format("%s", parts.items[i]));
    text_list_free(&parts);
}

/* The messages are read, so they must be in English. */
static text_list environment_in_english(void) {
    text_list variables = {0};
    for (char **variable = environ; *variable; variable++)
        if (!text_starts_with(*variable, "LC_ALL=")) text_list_add(&variables, text_format("%s", *variable));
    text_list_add(&variables, text_format("LC_ALL=C"));
    text_list_add(&variables, NULL);
    return variables;
}

/* Returns 0, or the reason why it could not be started. */
static int start_compiler(const workspace *space, const char *flags, pid_t *child) {
    text_list words = {0}, variables = environment_in_english();
    add_words(&words, compiler_command());
    text_list_add(&words, text_format("%s", space->source));
    add_words(&words, COMMON_FLAGS);
    add_words(&words, flags);
    text_list_add(&words, text_format("-o"));
    text_list_add(&words, text_format("%s", space->output));
    text_list_add(&words, NULL);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, space->log, O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    const int problem = posix_spawnp(child, words.items[0], &actions, NULL, words.items, variables.items);
    posix_spawn_file_actions_destroy(&actions);
    text_list_free(&words);
    text_list_free(&variables);
    return problem;
}

static bool child_succeeds(pid_t child) {
    int status = -1;
    while (waitpid(child, &status, WNOHANG) == 0) {
        if (stop_is_asked()) kill(child, SIGTERM);
        usleep(POLL_US);
    }
    return status == 0;
}

/* The caller frees it. */
static char *text_of_file(const char *path) {
    contents file;
    if (file_read(path, LARGEST_OUTPUT, &file, &(error){0})) return file.bytes;
    free(file.bytes);
    return text_format("%s", "");
}

void compiler_complaint(error *err, const char *compiler, const char *log) {
    if (err->status) return;
    text_list lines = text_split_lines(log);
    char *message = text_format("%s cannot compile it:", compiler);
    for (size_t i = 0; i < lines.count && strlen(message) < sizeof err->message; i++) {
        text_make_plain(lines.items[i]);
        if (*lines.items[i]) text_append(&message, "\n%s", lines.items[i]);
    }
    error_set(err, STATUS_USAGE, "%s", message);
    err->keeps_lines = true;
    free(message);
    text_list_free(&lines);
}

static bool compile(const workspace *space, const char *flags, error *err) {
    pid_t child;
    const int problem = start_compiler(space, flags, &child);
    if (problem)
        return fail(err, STATUS_FAILED,
                    "a sampler needs a C compiler, and '%s' cannot be run (%s); install gcc or clang "
                    "(apt-get install gcc, or dnf install gcc), or set CC to one",
                    compiler_command(), strerror(problem));
    if (child_succeeds(child)) return true;
    if (!stop_check(err)) return false;
    char *log = text_of_file(space->log);
    compiler_complaint(err, compiler_command(), log);
    free(log);
    return false;
}

void *cc_load_library(const char *source, const char *flags, error *err) {
    char *all_flags = text_format(LIBRARY_FLAGS " %s -lm", flags);
    workspace space;
    void *library = NULL;
    if (open_workspace(&space, source, err) && compile(&space, all_flags, err)) {
        library = dlopen(space.output, RTLD_NOW | RTLD_LOCAL);
        if (!library)
            error_set(err, STATUS_FAILED,
                      "cannot load the compiled sampler: %s; set TMPDIR to a folder whose files may be run",
                      dlerror());
    }
    close_workspace(&space);
    free(all_flags);
    return library;
}

bool cc_list(const char *source, const char *flags, cc_listing *listing, error *err) {
    char *all_flags = text_format("-S %s", flags);
    workspace space;
    *listing = (cc_listing){0};
    if (open_workspace(&space, source, err) && compile(&space, all_flags, err))
        *listing = (cc_listing){text_of_file(space.output), text_of_file(space.log)};
    close_workspace(&space);
    free(all_flags);
    return listing->assembly;
}
