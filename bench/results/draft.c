#include "bench/results/draft.h"

#include "bench/results/validate.h"
#include "bench/text/escape.h"

#include <ctype.h>
#include <string.h>

void draft_start(row_draft *draft) {
    draft->row = draft->blank;
    draft->cells = 0;
    draft->filled_cells = 0;
    memset(draft->has_value, 0, draft->header.count);
    draft->bad_cell.status = STATUS_OK;
}

void draft_start_table(row_draft *draft) {
    draft->notation = (notation){.separator = draft->header.separator};
    draft->mixed_marks = false;
    draft->doubtful_number.status = STATUS_OK;
    draft_start(draft);
}

/* NULL if the column is not ours, or is past the header's last. */
static const column *column_at(const row_draft *draft, size_t index) {
    return index < draft->header.count ? draft->header.at[index] : NULL;
}

static bool is_real(const column *c) { return c->type == CELL_REAL || c->type == CELL_ESTIMATE; }

static void glance_at_cell(void *text, size_t length, void *context) {
    row_draft *draft = context;
    const column *c = column_at(draft, draft->cells);
    draft->cells++;
    if (length && c && is_real(c) && !draft->notation.decimal)
        draft->notation.decimal = cell_decimal_mark(text);
}

void draft_look_ahead(row_draft *draft, const char *line, size_t length) {
    if (draft->notation.decimal) return;
    header_split(line, length, draft->header.separator, glance_at_cell, draft);
    draft->cells = 0;
}

static void make_lower_case(char *text) {
    for (char *c = text; *c; c++) *c = (char)tolower((unsigned char)*c);
}

/* These cells decide which rows belong together, so the way that they were typed must not matter. */
static void tidy_key_text(const row *r, const char *const *cell, char *text) {
    if (cell == &r->device_name) text_undo_typography(text);
    const bool names_pi = cell == &r->sampler && !strcasecmp(text, BUILT_IN_SAMPLER);
    if (names_pi || cell == &r->device || cell == &r->isa || cell == &r->math) make_lower_case(text);
}

/* Neighbouring rows share most of their texts, so a text is copied only where it changes. */
static const char *take_text(row_draft *draft, const column *c, const char *field) {
    results *into = draft->into;
    const char **cell = column_cell(c, &draft->row);
    const char *text = unescape_csv(field);
    if (into->count) {
        const char *const *above = column_cell(c, &into->rows[into->count - 1]);
        if (!strcmp(text, *above)) {
            *cell = *above;
            return NULL;
        }
    }
    if (!text_is_utf8(text)) return "is not UTF-8; save the file as \"CSV UTF-8\"";
    char *copy = text_list_add(&into->texts, must(strdup(text)));
    text_make_plain(copy);
    tidy_key_text(&draft->row, cell, copy);
    if (*copy) *cell = copy;
    return NULL;
}

/* Two decimal marks in one file do no harm to a number that can be read only one way. But they leave no way
 * to tell what 1,250 is. And they show that a spreadsheet took most numbers for text, so it has probably
 * misread those that it did write, which have its capital E. */
static void note_decimal_mark(row_draft *draft, const column *c, const char *text) {
    const char mark = cell_decimal_mark(text);
    if (!draft->notation.decimal) draft->notation.decimal = mark;
    if (mark && mark != draft->notation.decimal) draft->mixed_marks = true;

    if (draft->doubtful_number.status) return;
    const char other_mark = draft->notation.decimal == ',' ? '.' : ',';
    const bool taken_for_thousands = !mark && strchr(text, other_mark);
    if (taken_for_thousands || strchr(text, 'E'))
        error_set(&draft->doubtful_number, STATUS_USAGE,
                  "the file has both decimal points and decimal commas, which puts '%.40s' in column %s in "
                  "doubt; " MISREAD_DECIMALS,
                  text, c->name);
}

static bool is_ignored(const row_draft *draft, const column *c, const char *text) {
    if (c->role == COLUMN_DERIVED) return true;
    if (c->type == CELL_ESTIMATE && draft->row.format == FORMAT_PI)
        return true; /* it follows from the hits */
    const bool is_label = c->offset == offsetof(row, label);
    return !is_label && cell_is_empty(text); /* someone's label could be NA */
}

/* Such a cell is not needed, so one that cannot be read is no fault. */
static void take_cross_check(row_draft *draft, const column *c, const char *text) {
    const char *problem = cell_parse(c, text, &draft->notation, &draft->row);
    if (problem) column_clear(c, &draft->row);
}

static const char *take_value(row_draft *draft, const column *c, const char *text) {
    if (c->type == CELL_TEXT) return take_text(draft, c, text);
    if (is_real(c)) note_decimal_mark(draft, c, text);
    return cell_parse(c, text, &draft->notation, &draft->row);
}

void draft_take_cell(row_draft *draft, const char *text, size_t length) {
    const size_t index = draft->cells;
    draft->cells++;
    if (!length) return;
    draft->filled_cells++;
    if (index >= draft->header.count)
        error_set(&draft->bad_cell, STATUS_USAGE,
                  "the row has more cells than the header; put text with '%c' in quotes, and " JOINING_ADVICE,
                  draft->header.separator);
    if (length > RESULTS_MAX_FIELD)
        error_set(&draft->bad_cell, STATUS_USAGE, "a cell is longer than the limit of %d bytes",
                  RESULTS_MAX_FIELD);

    const column *c = column_at(draft, index);
    if (!c || is_ignored(draft, c, text)) return;
    if (c->role == COLUMN_CROSS_CHECK) {
        take_cross_check(draft, c, text);
        return;
    }
    const char *problem = take_value(draft, c, text);
    if (problem) error_set(&draft->bad_cell, STATUS_USAGE, "column %s: '%.40s' %s", c->name, text, problem);
    draft->has_value[index] = !problem;
}

/* The last of the columns that every row must fill and this one does not, or NULL. */
static const column *last_missing(const row_draft *draft) {
    for (size_t i = draft->header.count; i > 0; i--) {
        const column *c = draft->header.at[i - 1];
        if (c && c->role == COLUMN_FILLED && !draft->has_value[i - 1]) return c;
    }
    return NULL;
}

/* Spreadsheets may drop the empty cells at the end of a row, so a short row is not always cut off. */
static bool is_cut_off(const row_draft *draft, const column *missing, bool unended) {
    const bool short_row = draft->cells < draft->header.count;
    if (short_row) return missing || unended;
    const column *last = draft->header.at[draft->header.count - 1];
    return unended && missing && missing == last;
}

static bool check_draft(const row_draft *draft, bool unended, error *err) {
    const column *missing = last_missing(draft);
    if (!validate_format(&draft->row, err)) return false;
    if (is_cut_off(draft, missing, unended))
        return fail(err, STATUS_USAGE, "the row is cut off; delete it, or finish the sweep with --resume");
    if (draft->bad_cell.status) return fail(err, STATUS_USAGE, "%s", draft->bad_cell.message);
    if (missing) return fail(err, STATUS_USAGE, "column %s is empty", missing->name);
    if (!*draft->row.device_name) return fail(err, STATUS_USAGE, "column device_name is empty");
    if (!validate_row(&draft->row, err)) return false;
    if (draft->mixed_marks && draft->doubtful_number.status)
        return fail(err, STATUS_USAGE, "%s", draft->doubtful_number.message);
    return true;
}

bool draft_finish(row_draft *draft, bool unended, error *err) {
    results *into = draft->into;
    if (!check_draft(draft, unended, err)) return false;
    if (into->count == RESULTS_MAX_ROWS)
        return fail(err, STATUS_USAGE, "more rows than the limit of %d; split the file", RESULTS_MAX_ROWS);
    row_derive(&draft->row);
    if (draft->row.ranks == UNKNOWN) draft->row.ranks = 1;
    into->rows = grow(into->rows, into->count, sizeof *into->rows);
    into->rows[into->count] = draft->row;
    into->count++;
    return true;
}
