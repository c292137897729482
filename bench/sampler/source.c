#include "bench/sampler/source.h"

#include "bench/text/file.h"

#include <ctype.h>
#include <inttypes.h>
#include <regex.h>
#include <stdlib.h>
#include <unistd.h>

enum { LARGEST_TEXT = 8 << 20, DEEPEST_INCLUDE = 32 };
#define BLANKS " \t"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define FNV_START 0xcbf29ce484222325
#define FNV_PRIME 0x100000001b3

typedef struct {
    FILE *out;
    uint64_t hash;      /* of the lines, whatever their endings and the paths that they came from */
    size_t bytes;       /* read so far */
    text_list open;     /* the real paths of the files being read, outermost first */
    text_list finished; /* of those that said #pragma once */
} flattening;

/* What follows `#word` on the line, or NULL. */
static const char *after_directive(const char *line, const char *word) {
    line += strspn(line, BLANKS);
    if (*line != '#') return NULL;
    line += 1 + strspn(line + 1, BLANKS);
    if (!text_starts_with(line, word)) return NULL;
    line += strlen(word);
    return line + strspn(line, BLANKS);
}

char *source_included_name(const char *line, char open) {
    const char *rest = after_directive(line, "include");
    if (!rest || *rest != open) return NULL;
    const size_t length = strcspn(rest + 1, "\">\r\n");
    return must(strndup(rest + 1, length));
}

bool source_has_match(const char *text, const char *pattern) {
    regex_t compiled;
    regcomp(&compiled, pattern, REG_EXTENDED | REG_NEWLINE | REG_NOSUB);
    const bool found = regexec(&compiled, text, 0, NULL, 0) == 0;
    regfree(&compiled);
    return found;
}

uint64_t source_hash(uint64_t hash, const void *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) hash = (hash ^ ((const unsigned char *)bytes)[i]) * FNV_PRIME;
    return hash;
}

static void write_line(flattening *f, const char *line) {
    fprintf(f->out, "%s\n", line);
    f->hash = source_hash(f->hash, line, strlen(line));
    f->hash = source_hash(f->hash, "\n", 1);
}

/* So that the compiler's messages name the user's own file and line. */
static void write_place(const flattening *f, size_t line, const char *path) {
    fprintf(f->out, "#line %zu \"", line);
    for (const char *c = path; *c; c++) {
        if (*c == '"' || *c == '\\') fputc('\\', f->out);
        fputc(iscntrl((unsigned char)*c) ? '?' : *c, f->out);
    }
    fputs("\"\n", f->out);
}

static bool is_listed(const text_list *list, const char *item) {
    for (size_t i = 0; i < list->count; i++)
        if (text_equal(list->items[i], item)) return true;
    return false;
}

/* NVRTC has no standard headers. Both devices already have what a sampler needs of the first list. Of the
 * second, NVRTC knows assert, printf, memcpy and memset without being told. */
static const char *const supplied_headers[] = {"math.h",   "tgmath.h", "stdint.h", "inttypes.h", "stdbool.h",
                                               "stddef.h", "float.h",  "limits.h", "stdlib.h",   NULL};
static const char *const cpu_headers[] = {"assert.h", "stdio.h", "string.h", NULL};

static bool includes_one_of(const char *line, const char *const *headers) {
    char *name = source_included_name(line, '<');
    if (!name) name = source_included_name(line, '"');
    const bool found = name && text_find(headers, name) >= 0;
    free(name);
    return found;
}

/* The file that the line includes from beside `path`, which the caller frees. NULL leaves the line to the
 * compiler. */
static char *included_path(const char *line, const char *path) {
    char *name = source_included_name(line, '"');
    if (!name) return NULL;
    const int folder_length = *name == '/' ? 0 : (int)(basename(path) - path);
    char *beside = text_format("%.*s%s", folder_length, path, name);
    free(name);
    if (access(beside, F_OK) == 0) return beside;
    free(beside);
    return NULL;
}

/* Whether a block comment is still open after the line. */
static bool ends_in_comment(const char *line, bool in_comment) {
    for (const char *c = line; *c; c++) {
        if (!in_comment && text_starts_with(c, "//")) break;
        if (!text_starts_with(c, in_comment ? "*/" : "/*")) continue;
        in_comment = !in_comment;
        c++;
    }
    return in_comment;
}

static bool add_file(flattening *f, const char *path, error *err);

// NOLINTNEXTLINE(misc-no-recursion): DEEPEST_INCLUDE bounds it
static bool add_line(flattening *f, const char *line, size_t number, const char *path, error *err) {
    const char *pragma = after_directive(line, "pragma");
    char *included = included_path(line, path);
    if (included) {
        add_file(f, included, err);
        write_place(f, number + 1, path);
    } else if (pragma && text_starts_with(pragma, "once")) {
        text_list_add(&f->finished, text_format("%s", f->open.items[f->open.count - 1]));
        write_line(f, "");
    } else if (includes_one_of(line, cpu_headers) && !ends_in_comment(line, false)) {
        write_line(f, "#ifndef __CUDACC__");
        write_line(f, line);
        write_line(f, "#endif");
        write_place(f, number + 1, path);
    } else if (includes_one_of(line, supplied_headers)) {
        write_line(f, ends_in_comment(line, false) ? "/*" : "");
    } else {
        write_line(f, line);
    }
    free(included);
    return !err->status;
}

// NOLINTNEXTLINE(misc-no-recursion)
static bool add_lines(flattening *f, const char *text, const char *path, error *err) {
    if (text_starts_with(text, BYTE_ORDER_MARK)) text += strlen(BYTE_ORDER_MARK);
    write_place(f, 1, path);
    bool in_comment = false;
    for (size_t number = 1; *text && !err->status; number++) {
        char *line = must(strndup(text, strcspn(text, "\r\n")));
        if (in_comment)
            write_line(f, line);
        else
            add_line(f, line, number, path, err);
        in_comment = ends_in_comment(line, in_comment);
        free(line);
        text += text_line_length(text);
    }
    return !err->status;
}

static bool check_readable(const flattening *f, const contents *file, const char *path, error *err) {
    if (strlen(file->bytes) != file->size)
        return fail(err, STATUS_USAGE, "%s is not text; save it as UTF-8", path);
    if (f->bytes > LARGEST_TEXT || f->open.count == DEEPEST_INCLUDE)
        return fail(err, STATUS_USAGE, "%s: a sampler may have %d MiB of text, included %d files deep", path,
                    LARGEST_TEXT >> 20, DEEPEST_INCLUDE);
    return true;
}

/* A file that includes itself, by whatever way, must have a guard that leaves it empty the second time. */
// NOLINTNEXTLINE(misc-no-recursion)
static bool add_file(flattening *f, const char *path, error *err) {
    char *real_path = realpath(path, NULL);
    if (!real_path) real_path = text_format("%s", path);
    contents file = {0};
    const bool wanted = !is_listed(&f->open, real_path) && !is_listed(&f->finished, real_path);
    if (wanted && file_read(path, LARGEST_TEXT, &file, err)) {
        f->bytes += file.size;
        if (check_readable(f, &file, path, err)) {
            text_list_add(&f->open, real_path);
            add_lines(f, file.bytes, path, err);
            f->open.count--;
        }
    }
    free(file.bytes);
    free(real_path);
    return !err->status;
}

static size_t name_length(const char *definition) { return strcspn(definition, "="); }

static bool check_definition(const char *definition, error *err) {
    const size_t length = name_length(definition);
    bool named = length && !isdigit((unsigned char)*definition);
    for (size_t i = 0; i < length; i++)
        named &= isalnum((unsigned char)definition[i]) || definition[i] == '_';
    bool one_line = text_is_utf8(definition) && named && definition[strlen(definition) - 1] != '\\';
    for (const char *c = definition; *c; c++) one_line &= !iscntrl((unsigned char)*c);
    if (named && one_line) return true;
    return fail(err, STATUS_USAGE, "--define '%.80s': write NAME=VALUE on one line, like STEPS=64",
                definition);
}

static int by_name(const void *first, const void *second) {
    const char *a = *(char *const *)first, *b = *(char *const *)second;
    const int order = strncmp(a, b, min_u64(name_length(a), name_length(b)));
    return order ? order : order_of(name_length(a), name_length(b));
}

static bool add_definition(flattening *f, const char *definition, sampler_facts *facts, error *err) {
    if (!check_definition(definition, err)) return false;
    const int length = (int)name_length(definition);
    const char *value = definition[length] ? definition + length + 1 : "1";
    char *line = text_format("#define %.*s %s", length, definition, value);
    write_line(f, line);
    free(line);
    const size_t used = strlen(facts->defines), room = sizeof facts->defines - used;
    const int wanted =
        snprintf(facts->defines + used, room, "%s%.*s=%s", used ? " " : "", length, definition, value);
    if ((size_t)wanted < room) return true;
    return fail(err, STATUS_USAGE, "--define: together they are longer than the limit of %d bytes",
                SAMPLER_DEFINES_BYTES - 1);
}

/* In the order of their names, so that the order in which they were typed makes no other model. */
static bool add_definitions(flattening *f, const text_list *defines, sampler_facts *facts, error *err) {
    char **sorted = allocate(defines->count, sizeof(char *));
    for (size_t i = 0; i < defines->count; i++) sorted[i] = defines->items[i];
    qsort((void *)sorted, defines->count, sizeof(char *), by_name);
    write_place(f, 1, SOURCE_OF_DEFINITIONS);
    for (size_t i = 0; i < defines->count && !err->status; i++) {
        if (i && !by_name(&sorted[i - 1], &sorted[i]))
            error_set(err, STATUS_USAGE, "--define gives '%.*s' twice; give it once",
                      (int)name_length(sorted[i]), sorted[i]);
        add_definition(f, sorted[i], facts, err);
    }
    free((void *)sorted);
    return !err->status;
}

bool source_read(user_sampler *s, const char *path, const text_list *defines, error *err) {
    size_t size;
    flattening f = {.out = must(open_memstream(&s->text, &size)), .hash = FNV_START};
    if (add_definitions(&f, defines, &s->facts, err)) add_file(&f, path, err);
    fclose(f.out);
    text_list_free(&f.open);
    text_list_free(&f.finished);
    snprintf(s->facts.hash, sizeof s->facts.hash, "0x%016" PRIx64, f.hash);
    snprintf(s->facts.name, sizeof s->facts.name, "%s", basename(path));
    text_make_plain(s->facts.name);
    return !err->status;
}
