#include "bench/report/folder.h"

#include "bench/text/file.h"
#include "bench/text/number.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define LIST ".pibench-files"
#define DRAFT ".pibench-draft"
#define FNV_OFFSET UINT64_C(0xcbf29ce484222325)
#define FNV_PRIME UINT64_C(0x100000001b3)
enum { LARGEST_FILE = 1 << 28 }; /* far larger than any that a report writes */

static void remove_draft(const char *path) {
    DIR *folder = fdopendir(open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
    if (!folder) return;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        unlinkat(dirfd(folder), entry->d_name, 0);
    closedir(folder);
    rmdir(path);
}

static bool refuse_target(const char *target, error *err) {
    return fail(err, STATUS_USAGE, "-o '%s' cannot be written: %s; choose another folder", target,
                strerror(errno));
}

bool draft_open(draft *d, const char *target, error *err) {
    *d = (draft){.target = target, .target_fd = -1};
    /* A limit on the size of files then fails a write, in gnuplot too, and the draft can be removed. */
    signal(SIGXFSZ, SIG_IGN);
    if (!file_make_folder(target, err)) return false;
    d->target_fd = open(target, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (d->target_fd < 0) return refuse_target(target, err);
    flock(d->target_fd, LOCK_EX);
    d->path = text_format("%s/" DRAFT, target);
    remove_draft(d->path); /* a killed report's */
    if (mkdir(d->path, 0777) != 0) return refuse_target(target, err);
    return true;
}

FILE *draft_create(draft *d, const char *name, const char *suffix, error *err) {
    char *file_name = text_format("%s%s", name, suffix);
    text_list_add(&d->names, file_name);
    return file_create(d->path, file_name, err);
}

void draft_adopt(draft *d, const char *name, const char *suffix) {
    char *path = text_format("%s/%s%s", d->path, name, suffix);
    if (access(path, F_OK) == 0) text_list_add(&d->names, text_format("%s%s", name, suffix));
    free(path);
}

static bool read_regular_file(const char *path, contents *file) {
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISREG(status.st_mode)) return false;
    return file_read(path, LARGEST_FILE, file, &(error){0});
}

/* A file's line in the list: its FNV-1a hash and its name. */
static shown list_line(const char *folder, const char *name) {
    char *path = text_format("%s/%s", folder, name);
    contents file = {0};
    const bool readable = read_regular_file(path, &file);
    uint64_t hash = FNV_OFFSET;
    for (size_t i = 0; i < file.size; i++) hash = (hash ^ (unsigned char)file.bytes[i]) * FNV_PRIME;
    free(file.bytes);
    free(path);
    return readable ? show("%016" PRIx64 " %s", hash, name) : show("unreadable");
}

static text_list read_list(const draft *d) {
    char *path = text_format("%s/" LIST, d->target);
    contents file;
    const bool readable = file_read(path, LARGEST_FILE, &file, &(error){0});
    const text_list lines = text_split(readable ? file.bytes : "", '\n');
    free(file.bytes);
    free(path);
    return lines;
}

static bool move_in(const draft *d, const char *name, error *err) {
    char *from = text_format(DRAFT "/%s", name);
    const bool moved = renameat(d->target_fd, from, d->target_fd, name) == 0;
    if (!moved) error_set(err, STATUS_FAILED, "cannot replace %s/%s: %s", d->target, name, strerror(errno));
    free(from);
    return moved;
}

static bool write_list(const draft *d, const text_list *lines, const text_list *more_lines, error *err) {
    FILE *out = file_create(d->path, LIST, err);
    if (!out) return false;
    for (size_t i = 0; i < lines->count; i++) fprintf(out, "%s\n", lines->items[i]);
    for (size_t i = 0; i < more_lines->count; i++) fprintf(out, "%s\n", more_lines->items[i]);
    if (!file_close(out, LIST, err)) return false;
    return move_in(d, LIST, err);
}

/* A file may be replaced if it is as an earlier report left it, or already as this one would. */
static bool check_replaceable(const draft *d, const text_list *old, const text_list *fresh, error *err) {
    for (size_t i = 0; i < d->names.count; i++) {
        const char *name = d->names.items[i];
        if (faccessat(d->target_fd, name, F_OK, AT_SYMLINK_NOFOLLOW) != 0) continue;
        const shown present = list_line(d->target, name);
        if (text_list_has(old, present.text) || text_equal(present.text, fresh->items[i])) continue;
        return fail(err, STATUS_USAGE,
                    "%s/%s was edited, or is not pibench's; move it away, or choose another folder with -o",
                    d->target, name);
    }
    return true;
}

/* Removes the earlier report's files that this one lacks, unless they were edited. */
static void remove_stale(const draft *d, const text_list *old) {
    for (size_t i = 0; i < old->count; i++) {
        const char *space = strchr(old->items[i], ' ');
        if (!space) continue;
        const char *name = space + 1;
        if (strchr(name, '/') || text_list_has(&d->names, name)) continue;
        if (text_equal(list_line(d->target, name).text, old->items[i])) unlinkat(d->target_fd, name, 0);
    }
}

static bool replace_files(const draft *d, const text_list *old, const text_list *fresh, error *err) {
    if (!check_replaceable(d, old, fresh, err)) return false;
    /* While the files move, the list has both the old and the new, in case the report is killed. */
    if (!write_list(d, old, fresh, err)) return false;
    for (size_t i = 0; i < d->names.count; i++)
        if (!move_in(d, d->names.items[i], err)) return false;
    remove_stale(d, old);
    return write_list(d, fresh, &(text_list){0}, err);
}

bool draft_publish(const draft *d, error *err) {
    text_list old = read_list(d);
    text_list fresh = {0};
    for (size_t i = 0; i < d->names.count; i++)
        text_list_add(&fresh, text_format("%s", list_line(d->path, d->names.items[i]).text));
    const bool published = replace_files(d, &old, &fresh, err);
    text_list_free(&old);
    text_list_free(&fresh);
    return published;
}

void draft_close(draft *d) {
    if (d->path) remove_draft(d->path);
    if (d->target_fd >= 0) close(d->target_fd);
    free(d->path);
    text_list_free(&d->names);
}
