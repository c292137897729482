#include "bench/sweep/axis.h"

#include "bench/text/number.h"
#include "bench/text/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

const axis_kind axis_kinds[AXIS_COUNT] = {
    [AXIS_KERNEL] = {kernel_names, .fallback = "tuned"},
    [AXIS_RNG] = {rng_names, .fallback = "xorwow"},
    [AXIS_PRECISION] = {precision_names, .fallback = "float"},
    [AXIS_SEED] = {NULL, 0, UINT64_MAX, TEXT_OF(DEFAULT_SEED)},
    [AXIS_POINTS] = {NULL, 1, JOB_MAX_POINTS, "1e9"},
    [AXIS_POINTS_PER_THREAD] = {NULL, 1, JOB_MAX_POINTS, NULL},
    [AXIS_GRID] = {NULL, 1, JOB_MAX_STREAMS, NULL},
    [AXIS_BLOCK] = {NULL, 1, JOB_MAX_STREAMS, TEXT_OF(DEFAULT_BLOCK)},
    [AXIS_THREADS] = {NULL, 1, MAX_THREADS, NULL},
    [AXIS_ISA] = {isa_names},
    [AXIS_PATH] = {gpu_path_names},
    [AXIS_RANKS] = {NULL, 1, INT32_MAX, NULL},
};

static bool too_many(const axis *a, uint64_t steps, error *err) {
    if (steps < MAX_CONFIGURATIONS - a->count) return false;
    error_set(err, STATUS_USAGE, "%.15g values are more than the limit of %s; take larger steps",
              (double)a->count + (double)steps + 1, show_count(MAX_CONFIGURATIONS).text);
    return true;
}

static bool add(axis *a, axis_value value, error *err) {
    if (too_many(a, 0, err)) return false;
    a->values = grow(a->values, a->count, sizeof *a->values);
    a->values[a->count++] = value;
    return true;
}

/* Cuts the "sm" off a grid. */
static bool parse_value(axis_id id, char *text, axis_value *v, error *err) {
    const size_t length = strlen(text);
    *v = (axis_value){.per_multiprocessor =
                          id == AXIS_GRID && length > 2 && !strcasecmp(text + length - 2, "sm")};
    if (v->per_multiprocessor) text[length - 2] = 0;
    const char *problem = number_parse(text, &v->value);
    return !problem || fail(err, STATUS_USAGE, "'%.60s' %s", text, problem);
}

static bool parse_bounded(axis_id id, char *text, axis_value *v, error *err) {
    const axis_kind *kind = &axis_kinds[id];
    if (!parse_value(id, text, v, err)) return false;
    return (v->value >= kind->least && v->value <= kind->most) ||
           fail(err, STATUS_USAGE, "%.60s is out of range; use a number from %" PRIu64 " to %s", text,
                kind->least, show_count(kind->most).text);
}

/* FROM:TO, FROM:TO:+STEP or FROM:TO:xFACTOR */
static bool parse_range(axis_id id, const text_list *parts, axis *into, error *err) {
    axis_value from, to, step = {1, false};
    char *rule = parts->count > 2 ? parts->items[2] : NULL;
    const bool times = rule && (*rule == 'x' || *rule == 'X' || *rule == '*');
    if (parts->count > 3 || (rule && !times && *rule != '+'))
        return fail(err, STATUS_USAGE, "not a range; write it like 32:1024:x2 or 64:512:+64");
    if (!parse_bounded(id, parts->items[0], &from, err) || !parse_bounded(id, parts->items[1], &to, err) ||
        (rule && !parse_value(id, rule + 1, &step, err)))
        return false;
    if (from.per_multiprocessor != to.per_multiprocessor ||
        (step.per_multiprocessor && (times || !from.per_multiprocessor)))
        return fail(err, STATUS_USAGE, "'sm' must be on both ends or neither; write it like 1sm:32sm:x2");
    if (from.value > to.value)
        return fail(err, STATUS_USAGE, "the range runs backwards; put the smaller end first");
    if (times ? step.value < 2 || !from.value : !step.value)
        return fail(err, STATUS_USAGE,
                    "the range would never end; add 1 or more, or multiply a start above 0 by 2 or more");
    if (!times && too_many(into, (to.value - from.value) / step.value, err)) return false;
    for (bool overflow = false; !overflow && from.value <= to.value;) {
        if (!add(into, from, err)) return false;
        overflow = times ? __builtin_mul_overflow(from.value, step.value, &from.value)
                         : __builtin_add_overflow(from.value, step.value, &from.value);
    }
    return true;
}

static bool parse_name(const char *const *names, const char *text, axis *into, error *err) {
    const int index = text_choose(names, text, err);
    return index >= 0 && add(into, (axis_value){(uint64_t)index, false}, err);
}

static bool parse_item(axis_id id, char *text, bool first, axis *into, error *err) {
    if (!*text) return fail(err, STATUS_USAGE, MISSING_VALUE);
    if (axis_kinds[id].names) return parse_name(axis_kinds[id].names, text, into, err);
    if (!first && *text == '0' && strspn(text, "0123456789") == 3 && !text[3])
        return fail(err, STATUS_USAGE,
                    "commas separate the values of a list; write a million as 1000000 or 1e6");
    text_list parts = text_split(text, ':');
    axis_value value;
    const bool ok = parts.count > 1 ? parse_range(id, &parts, into, err)
                                    : parse_bounded(id, text, &value, err) && add(into, value, err);
    text_list_free(&parts);
    return ok;
}

bool axis_parse(axis_id id, const char *text, axis *into, error *err) {
    text_list items = text_split(text, ',');
    bool ok = true;
    for (size_t i = 0; i < items.count && ok; i++) ok = parse_item(id, items.items[i], !i, into, err);
    text_list_free(&items);
    return ok;
}

uint64_t axis_grid(axis_value grid, uint32_t multiprocessors) {
    return grid.per_multiprocessor ? min_u64(grid.value, UINT64_MAX / multiprocessors) * multiprocessors
                                   : grid.value;
}

void axes_free(axis *axes) {
    for (int id = 0; id < AXIS_COUNT; id++) free(axes[id].values);
}
