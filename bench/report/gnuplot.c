#include "bench/report/gnuplot.h"

#include "bench/text/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    AT_ONCE = 6,            /* charts; more gain little, since a report has about fifteen */
    LARGEST_FILE = 1 << 26, /* of a picture or a log */
    ENDING_BYTES = 32,      /* a picture's closing mark lies within this many of its end */
    MESSAGE_BYTES = 300,    /* of the end of gnuplot's output, which is where it says what went wrong */
    /* A child's exit statuses. The shell's 127 would not do: a program that lacks a library gives that. */
    EXIT_NOT_FOUND = 250,
    EXIT_NOT_STARTED = 251
};

/* In the child. posix_spawn cannot change the folder before glibc 2.29. */
_Noreturn static void become_gnuplot(const char *folder, const char *log, char *const *arguments) {
    if (chdir(folder) != 0) _exit(EXIT_NOT_STARTED);
    const int input = open("/dev/null", O_RDONLY);
    const int output = open(log, O_WRONLY | O_CREAT, 0666);
    if (input < 0 || output < 0) _exit(EXIT_NOT_STARTED);
    dup2(input, STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    execvp("gnuplot", arguments);
    _exit(errno == ENOENT || errno == EACCES ? EXIT_NOT_FOUND : EXIT_NOT_STARTED);
}

/* `log` is a path from within the folder. Returns the child, or -1. */
static pid_t start(const char *folder, const char *log, char *const *arguments) {
    const pid_t child = fork();
    if (child == 0) become_gnuplot(folder, log, arguments);
    return child;
}

/* The child's exit status, or as in a shell, 128 more than the signal that ended it. */
static int wait_for(pid_t child) {
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) != child) return EXIT_NOT_STARTED;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

bool gnuplot_is_present(void) {
    const pid_t child = start(".", "/dev/null", (char *[]){"gnuplot", "--version", NULL});
    return wait_for(child) != EXIT_NOT_FOUND;
}

/* `bytes` is NULL if there is no such file. The caller frees it. */
static contents read_output(const char *folder, const char *name, const char *suffix) {
    char *path = text_format("%s/%s%s", folder, name, suffix);
    contents file;
    file_read(path, LARGEST_FILE, &file, &(error){0});
    free(path);
    return file;
}

static bool ends_with(const contents *file, const char *mark) {
    if (file->size < ENDING_BYTES) return false;
    return memmem(file->bytes + file->size - ENDING_BYTES, ENDING_BYTES, mark, strlen(mark)) != NULL;
}

/* gnuplot exits with 0 on a full disk, so each picture must be seen to end as its format does. */
static bool pictures_are_whole(const char *folder, const char *name) {
    const contents wide = read_output(folder, name, ".svg");
    const contents narrow = read_output(folder, name, "-phone.svg");
    const contents png = read_output(folder, name, ".png");
    const bool whole =
        ends_with(&wide, "</svg>") && ends_with(&narrow, "</svg>") && (!png.bytes || ends_with(&png, "IEND"));
    free(wide.bytes);
    free(narrow.bytes);
    free(png.bytes);
    return whole;
}

/* The end of what gnuplot printed, on one line. The caller frees it. */
static char *last_words(const char *folder, const char *name) {
    const contents log = read_output(folder, name, ".log");
    const size_t skipped = log.size > MESSAGE_BYTES ? log.size - MESSAGE_BYTES : 0;
    char *tail = text_format("%s", log.bytes ? log.bytes + skipped : "");
    text_make_plain(tail);
    text_list words = text_split(tail, ' ');
    char *message = text_format("%s", "");
    for (size_t i = 0; i < words.count; i++)
        if (*words.items[i]) text_append(&message, "%s%s", *message ? " " : "", words.items[i]);
    text_list_free(&words);
    free(tail);
    free(log.bytes);
    return message;
}

static void finish_chart(pid_t child, const char *folder, const char *name, error *err) {
    const int status = wait_for(child);
    if (status == 0) {
        if (pictures_are_whole(folder, name)) return;
        error_set(err, STATUS_FAILED,
                  "gnuplot could not draw the chart '%s' to its end; is the disk full, or the size of files "
                  "limited?",
                  name);
        return;
    }
    char *message = last_words(folder, name);
    if (*message)
        error_set(err, STATUS_FAILED, "gnuplot could not draw the chart '%s', and said: %s", name, message);
    else
        error_set(err, STATUS_FAILED, "gnuplot could not draw the chart '%s', and ended with status %d", name,
                  status);
    free(message);
}

static pid_t start_chart(const char *folder, const char *name) {
    char *script = text_format("%s.gp", name);
    char *log = text_format("%s.log", name);
    /* -d leaves out the user's start-up file. */
    const pid_t child = start(folder, log, (char *[]){"gnuplot", "-d", "-e", "phone = 1", script, NULL});
    free(script);
    free(log);
    return child;
}

bool gnuplot_draw(const char *folder, const text_list *names, error *err) {
    pid_t *children = allocate(names->count, sizeof *children);
    size_t started = 0;
    for (size_t finished = 0; finished < names->count; finished++) {
        for (; started < names->count && started < finished + AT_ONCE; started++)
            children[started] = start_chart(folder, names->items[started]);
        finish_chart(children[finished], folder, names->items[finished], err);
    }
    free(children);
    return !err->status;
}
