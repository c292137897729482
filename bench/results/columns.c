#include "bench/results/columns.h"

#include "bench/text/escape.h"

#include <inttypes.h>
#include <math.h>

#define AS(name, field, type, role)                                                                          \
    { name, CELL_##type, COLUMN_##role, offsetof(row, field), NULL }
#define CELL(field, type, role) AS(#field, field, type, role)
#define NAME(field, names)                                                                                   \
    { #field, CELL_NAME, COLUMN_FILLED, offsetof(row, field), names }
// NOLINTBEGIN(bugprone-macro-parentheses): a member cannot stand in parentheses
#define TIME(field, role)                                                                                    \
    AS(#field "_s", field.median, REAL, role), AS(#field "_low_s", field.low, REAL, OPTIONAL),               \
        AS(#field "_high_s", field.high, REAL, OPTIONAL)

// NOLINTEND(bugprone-macro-parentheses)

const column columns[] = {
    CELL(format, COUNT, FILLED),
    CELL(label, TEXT, OPTIONAL),
    CELL(experiment, TEXT, OPTIONAL),
    CELL(device, TEXT, FILLED),
    CELL(device_name, TEXT, FILLED),
    NAME(kernel, kernel_names),
    NAME(rng, rng_names),
    NAME(precision, precision_names),
    CELL(seed, SEED, FILLED),
    CELL(grid, COUNT, FILLED),
    CELL(block, COUNT, FILLED),
    CELL(points_per_thread, COUNT, DERIVED),
    CELL(points, COUNT, FILLED),
    CELL(threads, COUNT, OPTIONAL),
    CELL(isa, TEXT, OPTIONAL),
    CELL(ranks, COUNT, OPTIONAL),
    CELL(nodes, COUNT, OPTIONAL),
    CELL(hits, COUNT, REQUIRED),
    CELL(pi, REAL, DERIVED),
    CELL(error_sigmas, REAL, DERIVED),
    TIME(time, REQUIRED),
    TIME(setup, OPTIONAL),
    TIME(total, OPTIONAL),
    CELL(points_per_s, REAL, DERIVED),
    CELL(samples, COUNT, OPTIONAL),
    CELL(drift, REAL, OPTIONAL),
    CELL(flags, TEXT, OPTIONAL),
    CELL(startup_s, REAL, OPTIONAL),
    CELL(registers, COUNT, OPTIONAL),
    CELL(occupancy, REAL, OPTIONAL),
    CELL(waves, REAL, OPTIONAL),
    CELL(multiprocessors, COUNT, OPTIONAL),
    AS("compute_capability", capability, TEXT, OPTIONAL),
    CELL(clock_mhz, REAL, OPTIONAL),
    CELL(temperature_c, REAL, OPTIONAL),
    CELL(power_w, REAL, OPTIONAL),
    CELL(power_limit_w, REAL, OPTIONAL),
    CELL(energy_j, REAL, OPTIONAL),
    CELL(throttle, TEXT, OPTIONAL),
    CELL(host, TEXT, OPTIONAL),
    CELL(uuid, TEXT, OPTIONAL),
    CELL(date, TEXT, OPTIONAL),
    CELL(version, TEXT, OPTIONAL),
    CELL(compiler, TEXT, OPTIONAL),
    CELL(toolkit, TEXT, OPTIONAL),
    CELL(driver, TEXT, OPTIONAL),
    CELL(bus_id, TEXT, OPTIONAL),
    CELL(sampler, TEXT, OPTIONAL),
    CELL(sampler_hash, TEXT, OPTIONAL),
    CELL(defines, TEXT, OPTIONAL),
    CELL(math, TEXT, OPTIONAL),
    CELL(estimate, ESTIMATE, OPTIONAL),
    CELL(std_error, ESTIMATE, OPTIONAL),
    CELL(verified, TEXT, OPTIONAL),
    CELL(compiled_with, TEXT, OPTIONAL),
    CELL(spill_bytes, COUNT, OPTIONAL),
    CELL(occupancy_limit, TEXT, OPTIONAL),
    CELL(reason, TEXT, OPTIONAL),
    NAME(status, row_status_names),
    {0},
};

void column_clear(const column *c, row *r) {
    void *cell = column_cell(c, r);
    if (c->type == CELL_TEXT) *(const char **)cell = "";
    if (c->type == CELL_COUNT) *(uint64_t *)cell = UNKNOWN;
    if (c->type == CELL_REAL || c->type == CELL_ESTIMATE) *(double *)cell = NAN;
}

static bool is_number(const column *c) {
    return c->type == CELL_COUNT || c->type == CELL_REAL || c->type == CELL_ESTIMATE;
}

/* The cell as text, which may lie in `room`. */
static const char *cell_text(const column *c, const row *r, shown *room) {
    const void *cell = column_cell(c, r);
    *room = (shown){""};
    if (c->type == CELL_TEXT) return *(const char *const *)cell;
    if (c->type == CELL_NAME) return c->names[*(const int *)cell];
    if (c->type == CELL_SEED) *room = show("0x%" PRIx64, *(const uint64_t *)cell);
    if (c->type == CELL_COUNT && *(const uint64_t *)cell != UNKNOWN)
        *room = show("%" PRIu64, *(const uint64_t *)cell);
    if (c->type == CELL_REAL && isfinite(*(const double *)cell))
        *room = show("%.*g", cell == &r->pi ? 12 : 6, *(const double *)cell);
    if (c->type == CELL_ESTIMATE && isfinite(*(const double *)cell))
        *room = show("%.17g", *(const double *)cell);
    return room->text;
}

void columns_write_header(FILE *out) {
    for (const column *c = columns; c->name; c++) fprintf(out, "%s%c", c->name, c[1].name ? ',' : '\n');
}

void columns_write_row(FILE *out, const row *r) {
    for (const column *c = columns; c->name; c++) {
        shown room;
        const char *text = cell_text(c, r, &room);
        if (is_number(c))
            fputs(text, out);
        else
            escape_csv(out, text);
        fputc(c[1].name ? ',' : '\n', out);
    }
}

void columns_write_json(FILE *out, const row *r, const char *extra) {
    fprintf(out, "{%s", extra);
    for (const column *c = columns; c->name; c++) {
        shown room;
        const char *text = cell_text(c, r, &room);
        fprintf(out, "\"%s\": ", c->name);
        if (!*text || is_number(c))
            fputs(*text ? text : "null", out);
        else
            escape_json(out, text);
        fputs(c[1].name ? ", " : "}", out);
    }
}
