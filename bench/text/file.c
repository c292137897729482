#include "bench/text/file.h"

#include "bench/text/text.h"
#include "core/portable.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PIPE_ROOM = 1 << 16 }; /* to start with, where the size is unknown */

static bool read_failed(const char *name, error *err) {
    return fail(err, STATUS_USAGE, "cannot read %s: %s", name, strerror(errno));
}

static bool too_large(const char *name, size_t limit, error *err) {
    return fail(err, STATUS_USAGE, "%s is larger than the limit of %zu MiB; split it", name, limit >> 20);
}

bool file_read_descriptor(int fd, const char *name, size_t limit, contents *file, error *err) {
    *file = (contents){0};
    struct stat status;
    if (fstat(fd, &status) != 0) return read_failed(name, err);
    if ((size_t)status.st_size > limit) return too_large(name, limit, err);

    /* There is always room for one byte more than has come, so that a read of none means the end. */
    size_t room = max_u64((size_t)status.st_size, PIPE_ROOM) + 1;
    file->bytes = must(malloc(room));
    while (true) {
        const ssize_t got = read(fd, file->bytes + file->size, room - file->size);
        if (got < 0) return read_failed(name, err);
        if (got == 0) break;
        file->size += (size_t)got;
        if (file->size > limit) return too_large(name, limit, err);
        if (file->size == room) {
            room = min_u64(2 * room, limit + 1);
            file->bytes = must(realloc(file->bytes, room));
        }
    }
    file->bytes[file->size] = 0;
    return true;
}

bool file_read(const char *path, size_t limit, contents *file, error *err) {
    *file = (contents){0};
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) return read_failed(path, err);
    const bool ok = file_read_descriptor(fd, path, limit, file, err);
    close(fd);
    return ok;
}

bool file_write_all(int fd, const char *bytes, size_t size) {
    size_t done = 0;
    while (done < size) {
        const ssize_t written = write(fd, bytes + done, size - done);
        if (written <= 0) return false;
        done += (size_t)written;
    }
    return true;
}

void file_copy_permissions(int from_fd, int to_fd) {
    struct stat from;
    if (fstat(from_fd, &from) != 0) return;
    /* Only root may give a file away, but anyone may give it a group that they are in. */
    const uid_t owner = geteuid() == 0 ? from.st_uid : geteuid();
    const bool same_group = fchown(to_fd, owner, from.st_gid) == 0;
    const mode_t allowed = same_group ? ACCESSPERMS : ACCESSPERMS & ~S_IRWXG;
    fchmod(to_fd, from.st_mode & allowed);
}

FILE *file_create(const char *folder, const char *name, error *err) {
    char *path = text_format("%s/%s", folder, name);
    FILE *out = fopen(path, "we");
    if (!out) error_set(err, STATUS_FAILED, "cannot write %s: %s", path, strerror(errno));
    free(path);
    return out;
}

bool file_close(FILE *out, const char *name, error *err) {
    const bool written = !ferror(out);
    const bool closed = fclose(out) == 0;
    if (!written || !closed) return fail(err, STATUS_FAILED, "cannot write %s: %s", name, strerror(errno));
    return true;
}

char *file_stem(const char *path) {
    char *stem = must(strdup(basename(path)));
    char *after_leading_dots = stem + strspn(stem, ".");
    char *extension = strrchr(after_leading_dots, '.');
    if (extension) *extension = 0;
    return stem;
}

/* A parent that cannot be made shows when the folder itself is. */
static void make_parents(const char *path) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        char *parent = must(strndup(path, (size_t)(slash - path)));
        mkdir(parent, ACCESSPERMS);
        free(parent);
    }
}

bool file_make_folder(const char *path, error *err) {
    make_parents(path);
    const bool made = mkdir(path, ACCESSPERMS) == 0;
    if (made || errno == EEXIST) return true;
    return fail(err, STATUS_USAGE, "cannot make the folder '%s': %s; choose another", path, strerror(errno));
}

const char *file_builtin(const char *path) {
    for (const builtin_file *file = builtin_files; file->path; file++)
        if (text_equal(file->path, path)) return file->text;
    return NULL;
}
