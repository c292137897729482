#include "bench/text/file.h"

#include "bench/text/text.h"
#include "core/portable.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool read_stream(FILE *in, const char *path, size_t limit, contents *file, error *err) {
    struct stat status = {0};
    fstat(fileno(in), &status);
    *file = (contents){0};
    /* A pipe's size is unknown, so the room doubles until a read comes up short. */
    for (size_t room = max_u64((size_t)status.st_size, 1 << 16) + 1; room <= limit + 1 && file->size <= limit;
         room = min_u64(2 * room, limit + 1)) {
        file->bytes = must(realloc(file->bytes, room + 1));
        file->size += fread(file->bytes + file->size, 1, room - file->size, in);
        file->bytes[file->size] = 0;
        if (ferror(in)) return fail(err, STATUS_USAGE, "cannot read %s: %s", path, strerror(errno));
        if (file->size < room) return true;
    }
    return fail(err, STATUS_USAGE, "%s is larger than the limit of %zu MiB; split it", path, limit >> 20);
}

bool file_read(const char *path, size_t limit, contents *file, error *err) {
    *file = (contents){0};
    FILE *in = fopen(path, "rbe");
    if (!in) return fail(err, STATUS_USAGE, "cannot read %s: %s", path, strerror(errno));
    const bool ok = read_stream(in, path, limit, file, err);
    fclose(in);
    return ok;
}

FILE *file_create(const char *folder, const char *name, error *err) {
    char *path = text_format("%s/%s", folder, name);
    FILE *out = fopen(path, "we");
    if (!out) error_set(err, STATUS_FAILED, "cannot write %s: %s", path, strerror(errno));
    free(path);
    return out;
}

bool file_close(FILE *out, const char *name, error *err) {
    const bool failed = ferror(out);
    return (fclose(out) == 0 && !failed) ||
           fail(err, STATUS_FAILED, "cannot write %s: %s", name, strerror(errno));
}

char *file_stem(const char *path) {
    char *stem = must(strdup(basename(path))), *dot = strrchr(stem, '.');
    if (dot && dot > stem + strspn(stem, ".")) *dot = 0;
    return stem;
}

bool file_make_folder(const char *path, error *err) {
    char *partial = must(strdup(path));
    for (char *slash = partial; *slash && (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = 0;
        mkdir(partial, 0777);
    }
    free(partial);
    return !mkdir(path, 0777) || errno == EEXIST ||
           fail(err, STATUS_USAGE, "cannot make the folder '%s': %s; choose another", path, strerror(errno));
}

const char *file_builtin(const char *path) {
    const builtin_file *file = builtin_files;
    while (file->path && strcmp(file->path, path) != 0) file++;
    return file->text;
}
