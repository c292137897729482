#include "bench/results/kept.h"

#include "bench/results/header.h"

#include <stdlib.h>
#include <string.h>

/* Whether the bytes are the header of this set, or a start of it that a kill or a full disk left. */
static bool is_header_of(column_set set, const char *line, size_t length) {
    contents own;
    FILE *out = must(open_memstream(&own.bytes, &own.size));
    columns_write_header_of(out, set);
    fclose(out);
    const bool same = length <= own.size && !memcmp(line, own.bytes, length);
    free(own.bytes);
    return same;
}

/* Whether the file starts with a header, and pibench wrote all of its headers. Joined files have several,
 * and the last one sets the columns. */
static bool find_columns(const contents *file, column_set *set) {
    size_t at = 0;
    while (at < file->size) {
        const char *line = file->bytes + at;
        const size_t length = text_line_length(line);
        if (!length) return false; /* a NUL */
        header unused;
        if (at == 0 || header_find(line, length, &unused)) {
            *set = is_header_of(COLUMNS_ALL, line, length) ? COLUMNS_ALL : COLUMNS_NARROW;
            if (!is_header_of(*set, line, length)) return false;
        }
        at += length;
    }
    return true;
}

/* The size of the lines that have their line break. */
static size_t whole_lines(const char *bytes, size_t size) {
    const char *last_break = memrchr(bytes, '\n', size);
    return last_break ? (size_t)(last_break - bytes) + 1 : 0;
}

static bool ends_with(const char *bytes, size_t size, const char *ending) {
    const size_t length = strlen(ending);
    return size >= length && !memcmp(bytes + size - length, ending, length);
}

/* Whether the file ends with a row that lacks only its line break. A failed row does not count. */
static bool ends_with_status(const contents *file) {
    for (int status = 0; row_status_names[status]; status++) {
        const shown ending = show(",%s", row_status_names[status]);
        if (status != ROW_FAILED && ends_with(file->bytes, file->size, ending.text)) return true;
    }
    return false;
}

/* What the reader finds wrong with a file says more than that it cannot be resumed. */
static bool refuse_file(const char *path, const contents *file, results *rows, error *err) {
    if (!results_parse(path, file->bytes, file->size, rows, err)) return false;
    return fail(err, STATUS_USAGE,
                "--resume: %s has other columns or separators than this pibench writes; "
                "resume the original file, or start a new one",
                path);
}

bool kept_find(const char *path, const contents *file, kept_part *kept, results *rows, error *err) {
    *kept = (kept_part){.columns = COLUMNS_ALL};
    const size_t whole = whole_lines(file->bytes, file->size);
    if (!whole) {
        const bool torn_header = is_header_of(COLUMNS_ALL, file->bytes, file->size) ||
                                 is_header_of(COLUMNS_NARROW, file->bytes, file->size);
        if (torn_header) return true;
        return refuse_file(path, file, rows, err);
    }
    const contents ended_lines = {file->bytes, whole};
    if (!find_columns(&ended_lines, &kept->columns)) return refuse_file(path, file, rows, err);

    kept->unended = ends_with_status(file);
    if (kept->unended)
        kept->size = file->size;
    else if (ends_with(file->bytes, whole, ",failed\n")) /* its configuration is to be tried again */
        kept->size = whole_lines(file->bytes, whole - 1);
    else
        kept->size = whole;
    return results_parse(path, file->bytes, kept->size, rows, err);
}
