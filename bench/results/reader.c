/* Takes a file line by line, telling headers, titles and rows apart. libcsv splits the rows into cells. */
#include "bench/results/reader.h"

#include "bench/results/draft.h"
#include "bench/text/file.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>

#define REFERENCE_FOLDER "results/reference/"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define BAD_QUOTE "a quote is not closed, or stands inside a cell; mend it in an editor"

/* Lines are numbered from 1. A row spans several if it has a line break in quotes. */
typedef struct {
    error *err;
    struct csv_parser parser;
    row_draft draft;
    size_t line;
    size_t row_line;  /* where the row being read began, or 0 between rows. An error is reported there. */
    size_t row_bytes; /* so far */
    size_t lone_cell_line; /* of a row of one cell: a title if a header follows, and else a row cut off */
    bool past_last_line;
} reader;

static bool refuse_lone_cell(reader *r) {
    r->row_line = r->lone_cell_line;
    return fail(r->err, STATUS_USAGE,
                "the row is cut off, or is a note; delete it, or finish the sweep with --resume");
}

static void on_cell(void *text, size_t length, void *context) {
    reader *r = context;
    draft_take_cell(&r->draft, text, length);
}

static bool end_row(reader *r) {
    if (r->draft.filled_cells == 0) return true;
    if (r->draft.filled_cells == 1) {
        if (!r->lone_cell_line) r->lone_cell_line = r->row_line;
        return true;
    }
    if (r->lone_cell_line) return refuse_lone_cell(r);
    return draft_finish(&r->draft, r->past_last_line, r->err);
}

static void on_row_end(int terminator, void *context) {
    (void)terminator;
    reader *r = context;
    const bool taken = end_row(r);
    if (taken) r->row_line = 0;
    draft_start(&r->draft);
}

/* The draft has just been given a new header, which may be that of another file joined to the first. */
static bool begin_table(reader *r, bool joined) {
    const header *h = &r->draft.header;
    if (!header_check(h, r->err)) {
        if (joined) error_prefix(r->err, "a second file starts here (" JOINING_ADVICE ")");
        return false;
    }
    csv_set_delim(&r->parser, (unsigned char)h->separator);
    draft_start_table(&r->draft);
    r->lone_cell_line = 0;
    r->row_line = 0;
    return true;
}

static bool continue_row(reader *r, const char *line, size_t length) {
    r->row_bytes += length;
    if (r->row_bytes > RESULTS_MAX_LINE) {
        if (r->line > r->row_line) return fail(r->err, STATUS_USAGE, BAD_QUOTE);
        return fail(r->err, STATUS_USAGE, "the row is longer than the limit of %d bytes", RESULTS_MAX_LINE);
    }
    const size_t parsed = csv_parse(&r->parser, line, length, on_cell, on_row_end, r);
    if (parsed < length) return fail(r->err, STATUS_USAGE, BAD_QUOTE);
    return r->err->status == STATUS_OK;
}

/* Takes a line that is not inside a row. */
static bool take_fresh_line(reader *r, const char *line, size_t length) {
    const size_t mark_length = strlen(BYTE_ORDER_MARK);
    if (length >= mark_length && text_starts_with(line, BYTE_ORDER_MARK)) {
        line += mark_length;
        length -= mark_length;
    }
    r->row_line = r->line;
    r->row_bytes = 0;
    const bool had_header = r->draft.header.count > 0;
    const bool is_header = length <= RESULTS_MAX_LINE && header_find(line, length, &r->draft.header);
    if (is_header) return begin_table(r, had_header);
    if (!had_header || text_is_blank(line, length)) {
        r->row_line = 0;
        return true;
    }
    draft_look_ahead(&r->draft, line, min_u64(length, RESULTS_MAX_LINE));
    return continue_row(r, line, length);
}

static bool take_lines(reader *r, const char *bytes, size_t size) {
    size_t at = 0;
    while (at < size) {
        const char *line = bytes + at;
        const size_t length = min_u64(text_line_length(line), size - at);
        r->line++;
        const bool taken = r->row_line ? continue_row(r, line, length) : take_fresh_line(r, line, length);
        if (!taken) return false;
        at += length;
    }
    r->past_last_line = true;
    const int unclosed = csv_fini(&r->parser, on_cell, on_row_end, r);
    if (unclosed) return fail(r->err, STATUS_USAGE, BAD_QUOTE);
    if (r->err->status) return false;
    if (r->lone_cell_line) return refuse_lone_cell(r);
    return true;
}

bool results_parse(const char *name, const char *bytes, size_t size, results *into, error *err) {
    if (memchr(bytes, 0, size))
        return fail(err, STATUS_USAGE,
                    "%s is not UTF-8 text; if it is a workbook or UTF-16, save it as \"CSV UTF-8\"", name);
    reader r = {.err = err, .draft = {.into = into, .blank = row_blank()}};
    csv_init(&r.parser, CSV_STRICT | CSV_STRICT_FINI | CSV_APPEND_NULL);
    const bool taken = take_lines(&r, bytes, size);
    csv_free(&r.parser);
    if (!taken) {
        error_prefix(err, "%s, row %zu", name, r.row_line);
        return false;
    }
    if (!r.draft.header.count)
        return fail(err, STATUS_USAGE, "%s is not a pibench results file: no line has its column names",
                    name);
    return true;
}

text_list results_references(void) {
    text_list paths = {0};
    for (const builtin_file *file = builtin_files; file->path; file++) {
        if (!text_starts_with(file->path, REFERENCE_FOLDER)) continue;
        char *name = file_stem(file->path);
        text_list_add(&paths, text_format(REFERENCE_PREFIX "%s", name));
        free(name);
    }
    return paths;
}

static bool parse_reference(const char *path, results *into, error *err) {
    char *builtin_path = text_format(REFERENCE_FOLDER "%s.csv", path + strlen(REFERENCE_PREFIX));
    const char *text = file_builtin(builtin_path);
    free(builtin_path);
    return results_parse(path, text, strlen(text), into, err);
}

static bool read_reference(const char *path, results *into, error *err) {
    text_list paths = results_references();
    text_list_add(&paths, NULL);
    const int index = text_choose((const char *const *)paths.items, path, err);
    bool ok = index >= 0;
    if (ok) ok = parse_reference(paths.items[index], into, err);
    text_list_free(&paths);
    return ok;
}

bool results_read(const char *path, results *into, error *err) {
    if (text_starts_with(path, REFERENCE_PREFIX)) return read_reference(path, into, err);
    const char *real_path = text_equal(path, "-") ? "/dev/stdin" : path;
    contents file;
    bool ok = file_read(real_path, RESULTS_MAX_BYTES, &file, err);
    if (ok) ok = results_parse(path, file.bytes, file.size, into, err);
    free(file.bytes);
    return ok;
}

void results_free(results *r) {
    free(r->rows);
    text_list_free(&r->texts);
    *r = (results){0};
}
