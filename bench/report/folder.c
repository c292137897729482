#include "bench/report/folder.h"

#include "bench/text/file.h"
#include "bench/text/number.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define LIST ".pibench-files"
#define DRAFT ".pibench-draft"
enum { LARGEST_FILE = 1 << 28 };

static void remove_draft(const char *path) {
    DIR *folder = fdopendir(open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
    for (const struct dirent *entry; folder && (entry = readdir(folder));)
        unlinkat(dirfd(folder), entry->d_name, 0);
    if (folder) closedir(folder);
    rmdir(path);
}

bool draft_open(draft *d, const char *target, error *err) {
    *d = (draft){target, .lock = -1};
    if (!file_make_folder(target, err)) return false;
    d->lock = open(target, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (d->lock >= 0) {
        flock(d->lock, LOCK_EX);
        d->path = text_format("%s/" DRAFT, target);
        remove_draft(d->path); /* a killed report's */
    }
    return (d->path && !mkdir(d->path, 0777)) ||
           fail(err, STATUS_USAGE, "-o '%s' cannot be written: %s; choose another folder", target,
                strerror(errno));
}

FILE *draft_create(draft *d, const char *name, const char *suffix, error *err) {
    return file_create(d->path, text_list_add(&d->names, text_format("%s%s", name, suffix)), err);
}

/* A file's line in the list: its FNV-1a hash and its name. */
static shown entry_of(const char *folder, const char *name) {
    char *path = text_format("%s/%s", folder, name);
    struct stat status;
    contents file = {0};
    const bool read =
        !lstat(path, &status) && S_ISREG(status.st_mode) && file_read(path, LARGEST_FILE, &file, &(error){0});
    uint64_t hash = 0xcbf29ce484222325;
    for (size_t i = 0; i < file.size; i++) hash = (hash ^ (unsigned char)file.bytes[i]) * 0x100000001b3;
    free(file.bytes);
    free(path);
    return read ? show("%016" PRIx64 " %s", hash, name) : show("unreadable");
}

static bool is_listed(const text_list *list, const char *line) {
    for (size_t i = 0; i < list->count; i++)
        if (!strcmp(list->items[i], line)) return true;
    return false;
}

static bool move_in(const draft *d, const char *name, error *err) {
    char *from = text_format(DRAFT "/%s", name);
    const bool moved = !renameat(d->lock, from, d->lock, name);
    free(from);
    return moved || fail(err, STATUS_FAILED, "cannot replace %s/%s: %s", d->target, name, strerror(errno));
}

static bool write_list(const draft *d, const text_list *first, const text_list *second, error *err) {
    FILE *out = file_create(d->path, LIST, err);
    for (size_t i = 0; out && i < first->count + second->count; i++)
        fprintf(out, "%s\n", i < first->count ? first->items[i] : second->items[i - first->count]);
    return out && file_close(out, LIST, err) && move_in(d, LIST, err);
}

static void remove_stale(const draft *d, const text_list *old) {
    for (size_t i = 0; i < old->count; i++) {
        const char *space = strchr(old->items[i], ' '), *name = space ? space + 1 : NULL;
        if (!name || strchr(name, '/') || is_listed(&d->names, name)) continue;
        if (!strcmp(entry_of(d->target, name).text, old->items[i])) unlinkat(d->lock, name, 0);
    }
}

bool draft_publish(const draft *d, error *err) {
    char *path = text_format("%s/" LIST, d->target);
    contents file;
    text_list old = text_split(file_read(path, LARGEST_FILE, &file, &(error){0}) ? file.bytes : "", '\n'),
              fresh = {0};
    for (size_t i = 0; i < d->names.count && !err->status; i++) {
        const char *name = d->names.items[i],
                   *entry = text_list_add(&fresh, text_format("%s", entry_of(d->path, name).text));
        const shown present = entry_of(d->target, name);
        if (!faccessat(d->lock, name, F_OK, AT_SYMLINK_NOFOLLOW) && !is_listed(&old, present.text) &&
            strcmp(present.text, entry) != 0)
            error_set(err, STATUS_USAGE,
                      "%s/%s was edited, or is not pibench's; move it away, or choose another folder with -o",
                      d->target, name);
    }
    /* While the files move, the list owns both the old and the new. */
    bool ok = !err->status && write_list(d, &old, &fresh, err);
    for (size_t i = 0; ok && i < d->names.count; i++) ok = move_in(d, d->names.items[i], err);
    if (ok) remove_stale(d, &old);
    ok = ok && write_list(d, &fresh, &(text_list){0}, err);
    text_list_free(&old);
    text_list_free(&fresh);
    free(file.bytes);
    free(path);
    return ok;
}

void draft_close(draft *d) {
    if (d->path) remove_draft(d->path);
    if (d->lock >= 0) close(d->lock);
    free(d->path);
    text_list_free(&d->names);
}
