#include "bench/results/writer.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define WIDE_COPY_SUFFIX ".pibench-copy"

static bool path_leads_to(const char *path, int fd) {
    struct stat named;
    struct stat opened;
    if (stat(path, &named) != 0 || fstat(fd, &opened) != 0) return false;
    return named.st_dev == opened.st_dev && named.st_ino == opened.st_ino;
}

bool writer_path_is_stdout(const char *path) {
    if (text_equal(path, "-")) return true;
    return path_leads_to(path, STDOUT_FILENO) && !path_leads_to("/dev/null", STDOUT_FILENO);
}

/* Whether something is at the path that is not a file, such as a pipe or a device. */
static bool is_special(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode);
}

static bool refuse_path(const char *path, error *err) {
    if (errno == EEXIST)
        return fail(err, STATUS_USAGE, "-o %s exists; choose another name, or give --force to replace it",
                    path);
    return fail(err, STATUS_USAGE, "-o '%s' cannot be written: %s; choose another path", path,
                strerror(errno));
}

/* False only if another process has the lock: some file systems have no locks at all. */
static bool try_lock(int fd) {
    const int result = flock(fd, LOCK_EX | LOCK_NB);
    return result == 0 || errno != EWOULDBLOCK;
}

static bool open_stream(writer *w, const char *path, error *err) {
    const int fd =
        writer_path_is_stdout(path) ? dup(STDOUT_FILENO) : open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (fd < 0) return refuse_path(path, err);
    *w = (writer){.path = path, .fd = fd, .replaced_fd = -1, .kept.columns = COLUMNS_ALL};
    return true;
}

static bool open_file(writer *w, const char *path, write_mode mode, error *err) {
    static const int mode_flags[] = {
        [WRITE_NEW] = O_WRONLY | O_EXCL, [WRITE_OVER] = O_WRONLY, [WRITE_ON] = O_RDWR};
    const int fd = open(path, mode_flags[mode] | O_CREAT | O_APPEND | O_CLOEXEC, DEFFILEMODE);
    if (fd < 0) return refuse_path(path, err);
    const bool locked = try_lock(fd);
    /* Between our opening and locking, the lock's last holder may have replaced or removed the file. */
    if (!locked || !path_leads_to(path, fd)) {
        close(fd);
        return fail(err, STATUS_USAGE,
                    "-o %s is being written by another pibench; wait, or choose another name", path);
    }
    *w = (writer){.path = path, .fd = fd, .replaced_fd = -1, .regular = true, .kept.columns = COLUMNS_ALL};
    return true;
}

/* On SMB a lock bars every other descriptor, even our own, so the file is read through the locked one. */
static bool read_locked(const writer *w, contents *file, error *err) {
    lseek(w->fd, 0, SEEK_SET);
    return file_read_descriptor(w->fd, w->path, RESULTS_MAX_BYTES, file, err);
}

bool writer_open(writer *w, const char *path, write_mode mode, results *existing, error *err) {
    if (writer_path_is_stdout(path) || is_special(path)) {
        if (mode == WRITE_ON)
            return fail(err, STATUS_USAGE, "--resume needs -o to name a file, not '%s'", path);
        return open_stream(w, path, err);
    }
    if (!open_file(w, path, mode, err)) return false;
    if (mode != WRITE_ON) return true;
    contents file;
    bool ok = read_locked(w, &file, err);
    if (ok) ok = kept_find(path, &file, &w->kept, existing, err);
    free(file.bytes);
    return ok;
}

bool writer_peek(const char *path, results *existing, error *err) {
    if (access(path, F_OK) != 0) return true;
    contents file;
    kept_part unused;
    bool ok = file_read(path, RESULTS_MAX_BYTES, &file, err);
    if (ok) ok = kept_find(path, &file, &unused, existing, err);
    free(file.bytes);
    return ok;
}

/* Reports errno. */
static bool write_failed(const writer *w, error *err) {
    return fail(err, STATUS_FAILED, "cannot write %s: %s", w->path, strerror(errno));
}

static bool cut_back_to_kept(const writer *w, error *err) {
    if (!w->regular) return true;
    const int result = ftruncate(w->fd, (off_t)w->kept.size);
    if (result != 0) return write_failed(w, err);
    return true;
}

/* One write for each line, so that a kill leaves none torn. After a full disk, the torn one is cut off. */
static bool append(writer *w, const char *bytes, size_t size, error *err) {
    if (!file_write_all(w->fd, bytes, size)) {
        write_failed(w, err);
        cut_back_to_kept(w, err);
        return false;
    }
    w->kept.size += size;
    return true;
}

static bool append_header(writer *w, error *err) {
    contents line;
    FILE *out = must(open_memstream(&line.bytes, &line.size));
    columns_write_header_of(out, w->kept.columns);
    fclose(out);
    const bool ok = append(w, line.bytes, line.size, err);
    free(line.bytes);
    return ok;
}

static bool append_row(writer *w, const row *r, error *err) {
    contents line;
    FILE *out = must(open_memstream(&line.bytes, &line.size));
    columns_write_row_of(out, r, w->kept.columns);
    fclose(out);
    const bool ok = append(w, line.bytes, line.size, err);
    free(line.bytes);
    return ok;
}

bool writer_start(writer *w, error *err) {
    if (!w->path || w->started) return true;
    if (!cut_back_to_kept(w, err)) return false;
    bool ok = true;
    if (w->kept.unended)
        ok = append(w, "\n", 1, err);
    else if (!w->kept.size)
        ok = append_header(w, err);
    w->started = ok;
    return ok;
}

/* Gives `copy` the rows and the permissions of `original`, and waits until they are on the disk. */
static bool fill_copy(writer *copy, const writer *original, error *err) {
    contents file;
    results rows = {0};
    bool ok = read_locked(original, &file, err);
    if (ok) ok = results_parse(original->path, file.bytes, file.size, &rows, err);
    if (ok) ok = append_header(copy, err);
    for (size_t i = 0; ok && i < rows.count; i++) ok = append_row(copy, &rows.rows[i], err);
    results_free(&rows);
    free(file.bytes);
    if (!ok) return false;
    file_copy_permissions(original->fd, copy->fd);
    const int flushed = fsync(copy->fd);
    if (flushed != 0) return write_failed(copy, err);
    return true;
}

/* The copy is locked and whole before it takes the file's name, so at every moment that name has all the
 * rows, and is locked. The old file stays locked too, for whoever opened it just before. */
static bool replace_with_wide_copy(writer *w, const char *target, const char *copy_path, error *err) {
    unlink(copy_path); /* which a kill may have left */
    writer copy = {.path = copy_path, .regular = true, .kept.columns = COLUMNS_ALL};
    copy.fd = open(copy_path, O_RDWR | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (copy.fd < 0) return write_failed(&copy, err);
    bool ok = try_lock(copy.fd);
    if (ok) ok = fill_copy(&copy, w, err);
    if (ok) ok = rename(copy_path, target) == 0;
    if (!ok) {
        write_failed(w, err);
        unlink(copy_path);
        close(copy.fd);
        return false;
    }
    w->replaced_fd = w->fd;
    w->fd = copy.fd;
    w->kept = copy.kept;
    return true;
}

static bool widen(writer *w, error *err) {
    char *target = realpath(w->path, NULL); /* so that a symbolic link stays one */
    if (!target) return write_failed(w, err);
    char *copy_path = text_format("%s" WIDE_COPY_SUFFIX, target);
    const bool ok = replace_with_wide_copy(w, target, copy_path, err);
    if (!ok) error_prefix(err, "%s needs more columns for a sampler, and is left as it was", w->path);
    free(copy_path);
    free(target);
    return ok;
}

bool writer_add(writer *w, const row *r, error *err) {
    if (!w->path) return true;
    if (!writer_start(w, err)) return false;
    if (w->kept.columns == COLUMNS_NARROW && !row_is_pi(r)) {
        if (!widen(w, err)) return false;
    }
    return append_row(w, r, err);
}

static bool is_empty(int fd) {
    struct stat status;
    return fstat(fd, &status) == 0 && status.st_size == 0;
}

bool writer_close(writer *w, error *err) {
    if (!w->path) return true;
    if (w->regular && is_empty(w->fd)) unlink(w->path);
    if (w->replaced_fd >= 0) close(w->replaced_fd);
    const bool closed = close(w->fd) == 0;
    if (!closed) write_failed(w, err);
    *w = (writer){0};
    return closed;
}
