#include "bench/results/columns.h"

#include "bench/text/escape.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MEASURED_DIGITS = 6, /* more than any clock or sensor gives */
    PI_DIGITS = 12,      /* more than any job that can be run gets right */
};

/* A column that has the name of its field. */
#define FIELD(name) #name, offsetof(row, name)

const column columns[] = {
    {FIELD(format), CELL_COUNT, COLUMN_FILLED},
    {FIELD(label), CELL_TEXT, COLUMN_OPTIONAL},
    {FIELD(experiment), CELL_TEXT, COLUMN_OPTIONAL},
    {FIELD(device), CELL_TEXT, COLUMN_FILLED},
    {FIELD(device_name), CELL_TEXT, COLUMN_FILLED},
    {FIELD(kernel), CELL_NAME, COLUMN_FILLED, kernel_names},
    {FIELD(rng), CELL_NAME, COLUMN_FILLED, rng_names},
    {FIELD(precision), CELL_NAME, COLUMN_FILLED, precision_names},
    {FIELD(seed), CELL_SEED, COLUMN_FILLED},
    {FIELD(grid), CELL_COUNT, COLUMN_FILLED},
    {FIELD(block), CELL_COUNT, COLUMN_FILLED},
    {FIELD(points_per_thread), CELL_COUNT, COLUMN_DERIVED},
    {FIELD(points), CELL_COUNT, COLUMN_FILLED},
    {FIELD(threads), CELL_COUNT, COLUMN_OPTIONAL},
    {FIELD(isa), CELL_TEXT, COLUMN_OPTIONAL},
    {FIELD(ranks), CELL_COUNT, COLUMN_OPTIONAL},
    {FIELD(nodes), CELL_COUNT, COLUMN_OPTIONAL},
    {FIELD(hits), CELL_COUNT, COLUMN_REQUIRED},
    {FIELD(pi), CELL_REAL, COLUMN_DERIVED},
    {FIELD(error_sigmas), CELL_REAL, COLUMN_DERIVED},
    {"time_s", offsetof(row, time.median), CELL_REAL, COLUMN_REQUIRED},
    {"time_low_s", offsetof(row, time.low), CELL_REAL, COLUMN_OPTIONAL},
    {"time_high_s", offsetof(row, time.high), CELL_REAL, COLUMN_OPTIONAL},
    {"setup_s", offsetof(row, setup.median), CELL_REAL, COLUMN_OPTIONAL},
    {"setup_low_s", offsetof(row, setup.low), CELL_REAL, COLUMN_OPTIONAL},
    {"setup_high_s", offsetof(row, setup.high), CELL_REAL, COLUMN_OPTIONAL},
    {"total_s", offsetof(row, total.median), CELL_REAL, COLUMN_OPTIONAL},
    {"total_low_s", offsetof(row, total.low), CELL_REAL, COLUMN_OPTIONAL},
    {"total_high_s", offsetof(row, total.high), CELL_REAL, COLUMN_OPTIONAL},
    {FIELD(points_per_s), CELL_REAL, COLUMN_CROSS_CHECK},
    {FIELD(samples), CELL_COUNT, COLUMN_OPTIONAL},
    {FIELD(drift), CELL_REAL, COLUMN_OPTIONAL},
    {FIELD(flags), CELL_TEXT, COLUMN_OPTIONAL},
    {FIELD(startup_s), CELL_REAL, COLUMN_OPTIONAL},
    {FIELD(registers), CELL_COUNT, COLUMN_OPTIONAL},
    {FIELD(occupancy), CELL_REAL, COLUMN_OPTIONAL},
    {FIELD(waves), CELL_REAL, COLUMN_OPTIONAL},
    {FIELD(multiprocessors), CELL_COUNT, COLUMN_OPTIONAL},
    {"compute_capability", offsetof(row, capability), CELL_TEXT, COLUMN_OPTIONAL},
    {FIELD(clock_mhz), CELL_REAL, COLUMN_OPTIONAL},
    {FIELD(temperature_c), CELL_REAL, COLUMN_OPTIONAL},
    {FIELD(power_w), CELL_REAL, COLUMN_OPTIONAL},
    {FIELD(power_limit_w), CELL_REAL, COLUMN_OPTIONAL},
    {FIELD(energy_j), CELL_REAL, COLUMN_OPTIONAL},
    {FIELD(throttle), CELL_TEXT, COLUMN_OPTIONAL},
    {FIELD(host), CELL_TEXT, COLUMN_OPTIONAL},
    {FIELD(uuid), CELL_TEXT, COLUMN_OPTIONAL},
    {FIELD(date), CELL_TEXT, COLUMN_OPTIONAL},
    {FIELD(version), CELL_TEXT, COLUMN_OPTIONAL},
    {FIELD(compiler), CELL_TEXT, COLUMN_OPTIONAL},
    {FIELD(toolkit), CELL_TEXT, COLUMN_OPTIONAL},
    {FIELD(driver), CELL_TEXT, COLUMN_OPTIONAL},
    {FIELD(bus_id), CELL_TEXT, COLUMN_OPTIONAL, .first_in = COLUMNS_ALL},
    {FIELD(sampler), CELL_TEXT, COLUMN_OPTIONAL, .first_in = COLUMNS_ALL},
    {FIELD(sampler_hash), CELL_TEXT, COLUMN_OPTIONAL, .first_in = COLUMNS_ALL},
    {FIELD(defines), CELL_TEXT, COLUMN_OPTIONAL, .first_in = COLUMNS_ALL},
    {FIELD(math), CELL_TEXT, COLUMN_OPTIONAL, .first_in = COLUMNS_ALL},
    {FIELD(estimate), CELL_ESTIMATE, COLUMN_OPTIONAL, .first_in = COLUMNS_ALL},
    {FIELD(std_error), CELL_ESTIMATE, COLUMN_OPTIONAL, .first_in = COLUMNS_ALL},
    {FIELD(verified), CELL_TEXT, COLUMN_OPTIONAL, .first_in = COLUMNS_ALL},
    {FIELD(compiled_with), CELL_TEXT, COLUMN_OPTIONAL, .first_in = COLUMNS_ALL},
    {FIELD(spill_bytes), CELL_COUNT, COLUMN_OPTIONAL, .first_in = COLUMNS_ALL},
    {FIELD(occupancy_limit), CELL_TEXT, COLUMN_OPTIONAL, .first_in = COLUMNS_ALL},
    {FIELD(reason), CELL_TEXT, COLUMN_OPTIONAL},
    {FIELD(status), CELL_NAME, COLUMN_FILLED, row_status_names},
    {0},
};

void column_clear(const column *c, row *r) {
    void *cell = column_cell(c, r);
    switch (c->type) {
    case CELL_TEXT: *(const char **)cell = ""; break;
    case CELL_COUNT: *(uint64_t *)cell = UNKNOWN; break;
    case CELL_REAL:
    case CELL_ESTIMATE: *(double *)cell = NAN; break;
    case CELL_NAME:
    case CELL_SEED: break;
    }
}

static bool is_number(const column *c) {
    return c->type == CELL_COUNT || c->type == CELL_REAL || c->type == CELL_ESTIMATE;
}

/* Reads back to the same bits, with no more digits than it takes. */
static shown show_exact_real(double value) {
    if (!isfinite(value)) return (shown){""};
    for (int digits = DBL_DIG; digits < DBL_DECIMAL_DIG; digits++) {
        const shown shorter = show_for_csv(value, digits);
        if (strtod(shorter.text, NULL) == value) return shorter;
    }
    return show_for_csv(value, DBL_DECIMAL_DIG);
}

static shown show_number(const column *c, const row *r) {
    const void *cell = column_cell(c, r);
    if (c->type == CELL_ESTIMATE) return show_exact_real(*(const double *)cell);
    if (c->type == CELL_REAL) {
        const int digits = cell == &r->pi ? PI_DIGITS : MEASURED_DIGITS;
        return show_for_csv(*(const double *)cell, digits);
    }
    const uint64_t count = *(const uint64_t *)cell;
    if (c->type == CELL_SEED) return show("0x%" PRIx64, count);
    if (count == UNKNOWN) return (shown){""};
    return show("%" PRIu64, count);
}

/* The cell as text, which may lie in `room`. */
static const char *cell_text(const column *c, const row *r, shown *room) {
    const void *cell = column_cell(c, r);
    if (c->type == CELL_TEXT) return *(const char *const *)cell;
    if (c->type == CELL_NAME) return c->names[*(const int *)cell];
    *room = show_number(c, r);
    return room->text;
}

/* The last column is in every set. */
static bool is_last(const column *c) { return !c[1].name; }

void columns_write_header_of(FILE *out, column_set set) {
    for (const column *c = columns; c->name; c++) {
        if (c->first_in > set) continue;
        fputs(c->name, out);
        fputc(is_last(c) ? '\n' : ',', out);
    }
}

void columns_write_row_of(FILE *out, const row *r, column_set set) {
    for (const column *c = columns; c->name; c++) {
        if (c->first_in > set) continue;
        shown room;
        const char *text = cell_text(c, r, &room);
        if (is_number(c))
            fputs(text, out);
        else
            escape_csv(out, text);
        fputc(is_last(c) ? '\n' : ',', out);
    }
}

void columns_write_header(FILE *out) { columns_write_header_of(out, COLUMNS_ALL); }

void columns_write_row(FILE *out, const row *r) { columns_write_row_of(out, r, COLUMNS_ALL); }

void columns_write_json(FILE *out, const row *r, const char *extra) {
    fprintf(out, "{%s", extra);
    for (const column *c = columns; c->name; c++) {
        shown room;
        const char *text = cell_text(c, r, &room);
        fprintf(out, "\"%s\": ", c->name);
        if (!*text)
            fputs("null", out);
        else if (is_number(c))
            fputs(text, out);
        else
            escape_json(out, text);
        fputs(is_last(c) ? "}" : ", ", out);
    }
}
