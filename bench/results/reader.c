#include "bench/results/reader.h"

#include "bench/results/cell.h"
#include "bench/results/header.h"
#include "bench/text/escape.h"
#include "bench/text/file.h"

#include <csv.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define REFERENCE_FOLDER "results/reference/"
#define JOINING "end each file with a line break before joining it to another"
#define CUT_OFF "the row is cut off; delete it, or finish the sweep with --resume"

typedef struct {
    results *into;
    error *err;
    struct csv_parser parser;
    header header; /* empty until one is found */
    notation notation;
    row blank, row;
    error problem;                    /* the first in this row */
    size_t fields, filled, row_bytes; /* of this row */
    size_t line, row_line;            /* row_line is where the row being read began, or 0 between rows */
    size_t title_line;                /* of a lone cell, which is a title only if a header follows it */
    bool read[MAX_FIELDS];            /* which of this row's cells gave a value */
    bool at_end;                      /* of a file with no final line break */
} reader;

/* Neighbouring rows share most of their texts. */
static const char *take_text(reader *r, const column *c, const char *field) {
    results *into = r->into;
    const char **cell = column_cell(c, &r->row), *text = unescape_csv(field);
    const char *above = into->count ? *(const char **)column_cell(c, &into->rows[into->count - 1]) : "";
    if (!strcmp(text, above)) {
        *cell = above;
        return NULL;
    }
    if (!text_is_utf8(text)) return "is not UTF-8; save the file as \"CSV UTF-8\"";
    char *copy = text_list_add(&into->texts, must(strdup(text)));
    text_make_plain(copy);
    *cell = copy;
    return NULL;
}

static void take_field(void *field, size_t length, void *data) {
    reader *r = data;
    const size_t index = r->fields++;
    const column *c = index < r->header.count ? r->header.at[index] : NULL;
    if (!length) return;
    r->filled++;
    if (index >= r->header.count)
        error_set(&r->problem, STATUS_USAGE,
                  "the row has more cells than the header; put text with '%c' in quotes, and " JOINING,
                  r->header.separator);
    if (length > RESULTS_MAX_FIELD)
        error_set(&r->problem, STATUS_USAGE, "a cell is longer than the limit of %d bytes",
                  RESULTS_MAX_FIELD);
    /* R writes NA for an empty cell, but it could also be someone's label. */
    if (!c || c->role == COLUMN_DERIVED || (cell_is_empty(field) && c->offset != offsetof(row, label)))
        return;
    const char *problem =
        c->type == CELL_TEXT ? take_text(r, c, field) : cell_parse(c, field, &r->notation, &r->row);
    if (problem)
        error_set(&r->problem, STATUS_USAGE, "column %s: '%.40s' %s", c->name, (char *)field, problem);
    r->read[index] = !problem;
}

static bool check_values(const row *w, error *err) {
    if (!w->grid || !w->block || !w->points || w->grid > JOB_MAX_STREAMS / w->block)
        return fail(err, STATUS_USAGE, "grid, block and points must be from 1 up, with at most 2^51 streams");
    if (w->format == FORMAT_PI && !row_is_pi(w))
        return fail(err, STATUS_USAGE, "format 1 is for pi, but the row is of the sampler '%.40s'",
                    w->sampler);
    if (w->format == FORMAT_SAMPLER && row_is_pi(w))
        return fail(err, STATUS_USAGE, "format 2 is for a sampler, but column sampler names none");
    if (w->status != ROW_OK) return true;
    if (!row_is_pi(w) && isnan(w->estimate))
        return fail(err, STATUS_USAGE, "column estimate: a sampler's ok row needs one");
    if (row_is_pi(w) && w->hits > w->points)
        return fail(err, STATUS_USAGE, "column hits: an ok row needs a count up to its points");
    return w->time.median >= 1e-12 ||
           fail(err, STATUS_USAGE,
                "column time_s: an ok row needs a time above 0; a spreadsheet may have rounded it");
}

static bool check_row(const reader *r, error *err) {
    const row *w = &r->row;
    if (w->format != UNKNOWN && w->format != FORMAT_PI && w->format != FORMAT_SAMPLER)
        return fail(err, STATUS_USAGE,
                    "format %" PRIu64 " is unknown; this pibench reads formats 1 and 2, so upgrade it",
                    w->format);
    /* Spreadsheets may drop empty cells from the end of a row, but `status` is never empty. */
    const column *missing = NULL;
    for (size_t i = 0; i < r->header.count; i++) {
        const column *c = r->header.at[i];
        if (c && c->role == COLUMN_FILLED && !r->read[i]) missing = c;
    }
    const bool short_row = r->fields < r->header.count;
    if (missing ? short_row || (r->at_end && missing == r->header.at[r->header.count - 1])
                : short_row && r->at_end)
        return fail(err, STATUS_USAGE, CUT_OFF);
    if (r->problem.status) return fail(err, STATUS_USAGE, "%s", r->problem.message);
    return missing ? fail(err, STATUS_USAGE, "column %s is empty", missing->name) : check_values(w, err);
}

static void start_row(reader *r) {
    r->row = r->blank;
    r->problem.status = STATUS_OK;
    r->fields = r->filled = 0;
    memset(r->read, 0, r->header.count);
}

static void take_row(int terminator, void *data) {
    (void)terminator;
    reader *r = data;
    results *into = r->into;
    if (r->filled == 1 && !r->title_line) r->title_line = r->row_line;
    if (r->filled > 1 && !r->title_line && check_row(r, r->err)) {
        row_derive(&r->row);
        if (r->row.ranks == UNKNOWN) r->row.ranks = 1;
        into->rows = grow(into->rows, into->count, sizeof *into->rows);
        into->rows[into->count++] = r->row;
    } else if (r->filled > 1 && r->title_line) {
        r->row_line = r->title_line;
        error_set(r->err, STATUS_USAGE, CUT_OFF);
    }
    if (into->count > RESULTS_MAX_ROWS)
        error_set(r->err, STATUS_USAGE, "more rows than the limit of %d; split the file", RESULTS_MAX_ROWS);
    if (!r->err->status) r->row_line = 0;
    start_row(r);
}

static bool bad_quote(const reader *r) {
    return fail(r->err, STATUS_USAGE, "a quote is not closed, or stands inside a cell; mend it in an editor");
}

static void note_field(void *field, size_t length, void *data) {
    reader *r = data;
    const column *c = r->fields < r->header.count ? r->header.at[r->fields++] : NULL;
    if (length && c && c->type == CELL_REAL) cell_note_decimals(field, &r->notation);
}

/* A row's times show its decimal mark, which the counts before them may need. */
static void look_ahead(reader *r, const char *line, size_t length) {
    header_split(line, length, r->header.separator, note_field, r);
    r->fields = 0;
}

/* `length` takes in the line break, if there is one. */
static bool take_line(reader *r, const char *line, size_t length) {
    if (!r->row_line) {
        r->row_line = r->line;
        r->row_bytes = 0;
        if (length >= 3 && !memcmp(line, "\xef\xbb\xbf", 3)) line += 3, length -= 3;
        const bool joined = r->header.count;
        const bool found = length <= RESULTS_MAX_LINE && header_find(line, length, &r->header);
        if (found && !header_check(&r->header, r->err)) {
            if (joined) error_prefix(r->err, "a second file starts here (" JOINING ")");
            return false;
        }
        if (found) {
            csv_set_delim(&r->parser, (unsigned char)r->header.separator);
            r->title_line = 0;
            r->notation = (notation){r->header.separator};
        }
        if (found || !r->header.count || strspn(line, " \r\n") >= length) {
            r->row_line = 0;
            return true;
        }
    }
    if (!r->notation.decimal && !r->row_bytes) look_ahead(r, line, min_u64(length, RESULTS_MAX_LINE));
    if ((r->row_bytes += length) > RESULTS_MAX_LINE)
        return r->line > r->row_line ? bad_quote(r)
                                     : fail(r->err, STATUS_USAGE,
                                            "the row is longer than the limit of %d bytes", RESULTS_MAX_LINE);
    return (csv_parse(&r->parser, line, length, take_field, take_row, r) == length || bad_quote(r)) &&
           !r->err->status;
}

static bool take_lines(reader *r, const char *bytes, size_t size) {
    for (size_t at = 0, length; at < size; at += length) {
        length = strcspn(bytes + at, "\r\n");
        length += bytes[at + length] == '\r';
        length += bytes[at + length] == '\n';
        length = min_u64(length, size - at);
        r->line++;
        if (!take_line(r, bytes + at, length)) return false;
    }
    r->at_end = true;
    if (csv_fini(&r->parser, take_field, take_row, r)) return bad_quote(r);
    if (r->err->status || !r->title_line) return !r->err->status;
    r->row_line = r->title_line;
    return fail(r->err, STATUS_USAGE, CUT_OFF);
}

bool results_parse(const char *name, const char *bytes, size_t size, results *into, error *err) {
    if (memchr(bytes, 0, size))
        return fail(err, STATUS_USAGE,
                    "%s is not UTF-8 text; if it is a workbook or UTF-16, save it as \"CSV UTF-8\"", name);
    reader r = {.into = into, .err = err, .blank = row_blank()};
    start_row(&r);
    csv_init(&r.parser, CSV_STRICT | CSV_STRICT_FINI | CSV_APPEND_NULL);
    const bool ok = take_lines(&r, bytes, size);
    csv_free(&r.parser);
    if (!ok) error_prefix(err, "%s, row %zu", name, r.row_line);
    return ok &&
           (r.header.count ||
            fail(err, STATUS_USAGE, "%s is not a pibench results file: no line has its column names", name));
}

text_list results_references(void) {
    text_list paths = {0};
    for (const builtin_file *file = builtin_files; file->path; file++) {
        if (strncmp(file->path, REFERENCE_FOLDER, strlen(REFERENCE_FOLDER)) != 0) continue;
        const char *name = file->path + strlen(REFERENCE_FOLDER);
        text_list_add(&paths, text_format(REFERENCE_PREFIX "%.*s", (int)strcspn(name, "."), name));
    }
    return paths;
}

static bool parse_reference(const char *path, results *into, error *err) {
    char *inside = text_format(REFERENCE_FOLDER "%s.csv", path + strlen(REFERENCE_PREFIX));
    const char *text = file_builtin(inside);
    free(inside);
    return results_parse(path, text, strlen(text), into, err);
}

static bool read_reference(const char *path, results *into, error *err) {
    text_list paths = results_references();
    text_list_add(&paths, NULL);
    const int index = text_choose((const char *const *)paths.items, path, err);
    const bool ok = index >= 0 && parse_reference(paths.items[index], into, err);
    text_list_free(&paths);
    return ok;
}

bool results_read(const char *path, results *into, error *err) {
    if (!strncmp(path, REFERENCE_PREFIX, strlen(REFERENCE_PREFIX))) return read_reference(path, into, err);
    contents file;
    const bool ok = file_read(strcmp(path, "-") ? path : "/dev/stdin", RESULTS_MAX_BYTES, &file, err) &&
                    results_parse(path, file.bytes, file.size, into, err);
    free(file.bytes);
    return ok;
}

void results_free(results *r) {
    free(r->rows);
    text_list_free(&r->texts);
    *r = (results){0};
}
