/* Whole files, on disk or built into the program. */
#ifndef BENCH_TEXT_FILE_H
#define BENCH_TEXT_FILE_H

#include "core/error.h"

#include <stdio.h>

/* A NUL follows the last byte. */
typedef struct {
    char *bytes;
    size_t size;
} contents;

/* Refuses more than `limit` bytes. The caller frees `bytes`, whatever the outcome. */
bool file_read(const char *path, size_t limit, contents *file, error *err);
/* The same, from where an open file stands to its end. `name` is for messages. */
bool file_read_descriptor(int fd, const char *name, size_t limit, contents *file, error *err);

/* On failure errno says why, and a part may have been written. */
bool file_write_all(int fd, const char *bytes, size_t size);
/* Gives one open file the mode of another, and its owner and group as far as this user may. */
void file_copy_permissions(int from_fd, int to_fd);

/* Returns NULL on failure. */
FILE *file_create(const char *folder, const char *name, error *err);
/* Closes a file from file_create, and reports any write to it that failed. */
bool file_close(FILE *out, const char *name, error *err);

/* A path's last part, without its extension. The caller frees it. */
char *file_stem(const char *path);

/* Makes the folder and its parents, where they are missing. */
bool file_make_folder(const char *path, error *err);

/* The chart scripts and reference results, by their paths in the source. The list ends with a NULL path. */
typedef struct {
    const char *path, *text;
} builtin_file;
extern const builtin_file builtin_files[];
/* NULL if there is none. */
const char *file_builtin(const char *path);

#endif
