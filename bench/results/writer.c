#include "bench/results/writer.h"

#include "bench/results/columns.h"
#include "bench/text/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* A row's line, or the header's if `r` is NULL. */
static contents line_of(const row *r) {
    contents line;
    FILE *out = must(open_memstream(&line.bytes, &line.size));
    if (r)
        columns_write_row(out, r);
    else
        columns_write_header(out);
    fclose(out);
    return line;
}

static size_t whole_lines(const char *bytes, size_t size) {
    const char *end = memrchr(bytes, '\n', size);
    return end ? (size_t)(end - bytes) + 1 : 0;
}

static bool keep_rows(writer *w, const contents *file, results *existing, error *err) {
    static const char failed[] = ",failed\n";
    const contents header = line_of(NULL);
    const bool ours = !memcmp(file->bytes, header.bytes, min_u64(file->size, header.size));
    free(header.bytes);
    if (!ours)
        return results_parse(w->path, file->bytes, file->size, existing, err) &&
               fail(err, STATUS_USAGE,
                    "--resume: %s has other columns or separators than this pibench writes; "
                    "resume the original file, or start a new one",
                    w->path);
    size_t kept = whole_lines(file->bytes, file->size);
    results all = {0};
    w->unended = kept && kept < file->size &&
                 results_parse(w->path, file->bytes, file->size, &all, &(error){0}) && all.count &&
                 all.rows[all.count - 1].status != ROW_FAILED;
    if (w->unended) {
        *existing = all;
        w->kept = (off_t)file->size;
        return true;
    }
    results_free(&all);
    if (kept >= strlen(failed) && !memcmp(file->bytes + kept - strlen(failed), failed, strlen(failed)))
        kept = whole_lines(file->bytes, kept - 1);

    w->kept = (off_t)kept;
    return !kept || results_parse(w->path, file->bytes, kept, existing, err);
}

static bool read_back(writer *w, results *existing, error *err) {
    contents file;
    const bool ok = file_read(w->path, RESULTS_MAX_BYTES, &file, err) && keep_rows(w, &file, existing, err);
    free(file.bytes);
    return ok;
}

bool writer_peek(const char *path, results *existing, error *err) {
    return access(path, F_OK) || read_back(&(writer){path}, existing, err);
}

bool writer_open(writer *w, const char *path, write_mode mode, results *existing, error *err) {
    struct stat status;
    const bool to_stdout = !strcmp(path, "-");
    const bool stream = to_stdout || (!stat(path, &status) && !S_ISREG(status.st_mode));
    if (stream && mode == WRITE_ON)
        return fail(err, STATUS_USAGE, "--resume needs -o to name a file, not '%s'", path);
    const int creation = stream ? 0 : mode == WRITE_NEW ? O_CREAT | O_EXCL : O_CREAT;
    const int fd =
        to_stdout ? dup(STDOUT_FILENO) : open(path, O_WRONLY | O_APPEND | O_CLOEXEC | creation, 0666);
    if (fd < 0 && errno == EEXIST)
        return fail(err, STATUS_USAGE, "-o %s exists; choose another name, or give --force to replace it",
                    path);
    if (fd < 0)
        return fail(err, STATUS_USAGE, "-o '%s' cannot be written: %s; choose another path", path,
                    strerror(errno));
    if (!stream && flock(fd, LOCK_EX | LOCK_NB) && errno == EWOULDBLOCK) {
        close(fd);
        return fail(err, STATUS_USAGE,
                    "-o %s is being written by another pibench; wait, or choose another name", path);
    }
    *w = (writer){.path = path, .fd = fd, .regular = !stream};
    return mode != WRITE_ON || read_back(w, existing, err);
}

static bool write_failed(const writer *w, int cause, error *err) {
    return fail(err, STATUS_FAILED, "cannot write %s: %s", w->path, strerror(cause));
}

/* One write for each line, so that a kill leaves none torn; after a full disk, the torn one is cut off. */
static bool write_line(writer *w, const row *r, error *err) {
    const contents line = line_of(r);
    size_t done = 0;
    for (ssize_t now; done < line.size && (now = write(w->fd, line.bytes + done, line.size - done)) > 0;)
        done += (size_t)now;
    const int cause = errno;
    free(line.bytes);
    if (done < line.size)
        return write_failed(w, w->regular && ftruncate(w->fd, w->kept) ? errno : cause, err);
    w->kept += (off_t)done;
    return true;
}

bool writer_start(writer *w, error *err) {
    if (!w->path || w->started) return true;
    w->started = true;
    if (w->regular && ftruncate(w->fd, w->kept)) return write_failed(w, errno, err);
    if (w->unended && write(w->fd, "\n", 1) != 1) return write_failed(w, errno, err);
    w->kept += w->unended;
    return w->kept || write_line(w, NULL, err);
}

bool writer_add(writer *w, const row *r, error *err) {
    return !w->path || (writer_start(w, err) && write_line(w, r, err));
}

bool writer_close(writer *w, error *err) {
    if (!w->path) return true;
    if (w->regular && lseek(w->fd, 0, SEEK_END) == 0) unlink(w->path);
    const bool ok = close(w->fd) == 0 || write_failed(w, errno, err);
    *w = (writer){0};
    return ok;
}
