#include "bench/jobs/axis.h"

#include "bench/text/number.h"
#include "bench/text/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

const axis_kind axis_kinds[AXIS_COUNT] = {
    [AXIS_MATH] = {.names = math_names, .fallback = "default"},
    [AXIS_KERNEL] = {.names = kernel_names, .fallback = "tuned"},
    [AXIS_RNG] = {.names = rng_names, .fallback = "xorwow"},
    [AXIS_PRECISION] = {.names = precision_names, .fallback = "float"},
    [AXIS_SEED] = {.least = 0, .most = UINT64_MAX, .fallback = TEXT_OF(DEFAULT_SEED)},
    [AXIS_POINTS] = {.least = 1, .most = JOB_MAX_POINTS, .fallback = "1e9"},
    [AXIS_POINTS_PER_THREAD] = {.least = 1, .most = JOB_MAX_POINTS},
    [AXIS_GRID] = {.least = 1, .most = JOB_MAX_STREAMS},
    [AXIS_BLOCK] = {.least = 1, .most = JOB_MAX_STREAMS, .fallback = TEXT_OF(DEFAULT_BLOCK)},
    [AXIS_THREADS] = {.least = 1, .most = MAX_THREADS},
    [AXIS_ISA] = {.names = isa_names},
    [AXIS_PATH] = {.names = gpu_path_names},
    [AXIS_RANKS] = {.least = 1, .most = INT32_MAX},
};

#define MULTIPROCESSOR_SUFFIX "sm"

/* FROM:TO, FROM:TO:+STEP or FROM:TO:xFACTOR */
typedef struct {
    axis_value from, to, step;
    bool multiplies;
} range;

/* Checks that the axis has room for one value and `more` after it. */
static bool check_room(const axis *a, uint64_t more, error *err) {
    if (more < MAX_CONFIGURATIONS - a->count) return true;
    return fail(err, STATUS_USAGE, "%.15g values are more than the limit of %s; take larger steps",
                (double)a->count + 1 + (double)more, show_count(MAX_CONFIGURATIONS).text);
}

static bool add_value(axis *a, axis_value value, error *err) {
    if (!check_room(a, 0, err)) return false;
    a->values = grow(a->values, a->count, sizeof *a->values);
    a->values[a->count] = value;
    a->count++;
    return true;
}

/* Cuts the suffix off `text`, and returns whether it was there. */
static bool cut_multiprocessor_suffix(char *text) {
    const size_t length = strlen(text);
    const size_t suffix_length = strlen(MULTIPROCESSOR_SUFFIX);
    if (length <= suffix_length) return false;
    char *ending = text + length - suffix_length;
    if (strcasecmp(ending, MULTIPROCESSOR_SUFFIX) != 0) return false;
    *ending = 0;
    return true;
}

static bool parse_value(axis_id id, char *text, axis_value *value, error *err) {
    *value = (axis_value){0};
    if (id == AXIS_GRID) value->per_multiprocessor = cut_multiprocessor_suffix(text);
    const char *problem = number_parse(text, &value->value);
    if (problem) return fail(err, STATUS_USAGE, "'%.60s' %s", text, problem);
    return true;
}

static bool parse_bounded_value(axis_id id, char *text, axis_value *value, error *err) {
    const axis_kind *kind = &axis_kinds[id];
    if (!parse_value(id, text, value, err)) return false;
    if (value->value < kind->least || value->value > kind->most)
        return fail(err, STATUS_USAGE, "%.60s is out of range; use a number from %" PRIu64 " to %s", text,
                    kind->least, show_count(kind->most).text);
    return true;
}

static bool parse_range(axis_id id, const text_list *parts, range *r, error *err) {
    char default_step[] = "+1";
    char *step = parts->count > 2 ? parts->items[2] : default_step;
    r->multiplies = *step == 'x' || *step == 'X' || *step == '*';
    if (parts->count > 3 || (!r->multiplies && *step != '+'))
        return fail(err, STATUS_USAGE, "not a range; write it like 32:1024:x2 or 64:512:+64");
    if (!parse_bounded_value(id, parts->items[0], &r->from, err)) return false;
    if (!parse_bounded_value(id, parts->items[1], &r->to, err)) return false;
    return parse_value(id, step + 1, &r->step, err);
}

static bool check_range(const range *r, error *err) {
    const bool ends_differ = r->from.per_multiprocessor != r->to.per_multiprocessor;
    const bool step_may_have_suffix = r->from.per_multiprocessor && !r->multiplies;
    if (ends_differ || (r->step.per_multiprocessor && !step_may_have_suffix))
        return fail(err, STATUS_USAGE, "'sm' must be on both ends or neither; write it like 1sm:32sm:x2");
    if (r->from.value > r->to.value)
        return fail(err, STATUS_USAGE, "the range runs backwards; put the smaller end first");
    const bool advances = r->multiplies ? r->step.value >= 2 && r->from.value > 0 : r->step.value > 0;
    if (!advances)
        return fail(err, STATUS_USAGE,
                    "the range would never end; add 1 or more, or multiply a start above 0 by 2 or more");
    return true;
}

/* Put so that nothing overflows. */
static bool is_last_value(const range *r, uint64_t value) {
    if (r->multiplies) return value > r->to.value / r->step.value;
    return r->step.value > r->to.value - value;
}

static bool add_range(axis_id id, const text_list *parts, axis *into, error *err) {
    range r;
    if (!parse_range(id, parts, &r, err)) return false;
    if (!check_range(&r, err)) return false;
    if (!r.multiplies) {
        const uint64_t steps = (r.to.value - r.from.value) / r.step.value;
        if (!check_room(into, steps, err)) return false;
    }
    axis_value next = r.from;
    while (true) {
        if (!add_value(into, next, err)) return false;
        if (is_last_value(&r, next.value)) return true;
        next.value = r.multiplies ? next.value * r.step.value : next.value + r.step.value;
    }
}

static bool add_number(axis_id id, char *text, axis *into, error *err) {
    axis_value value;
    if (!parse_bounded_value(id, text, &value, err)) return false;
    return add_value(into, value, err);
}

static bool add_name(const char *const *names, const char *text, axis *into, error *err) {
    const int index = text_choose(names, text, err);
    if (index < 0) return false;
    return add_value(into, (axis_value){.value = (uint64_t)index}, err);
}

/* As the "000" of 1,000,000 does. */
static bool looks_like_thousands(const char *text) {
    return *text == '0' && number_digits(text) == THOUSANDS_DIGITS && !text[THOUSANDS_DIGITS];
}

static bool add_item(axis_id id, char *text, bool after_comma, axis *into, error *err) {
    if (!*text) return fail(err, STATUS_USAGE, MISSING_VALUE);
    if (axis_kinds[id].names) return add_name(axis_kinds[id].names, text, into, err);
    if (after_comma && looks_like_thousands(text))
        return fail(err, STATUS_USAGE,
                    "commas separate the values of a list; write a million as 1000000 or 1e6");
    if (!strchr(text, ':')) return add_number(id, text, into, err);
    text_list parts = text_split(text, ':');
    const bool ok = add_range(id, &parts, into, err);
    text_list_free(&parts);
    return ok;
}

bool axis_parse(axis_id id, const char *text, axis *into, error *err) {
    text_list items = text_split(text, ',');
    bool ok = true;
    for (size_t i = 0; ok && i < items.count; i++) ok = add_item(id, items.items[i], i > 0, into, err);
    text_list_free(&items);
    return ok;
}

uint64_t axis_grid(axis_value grid, uint32_t multiprocessors) {
    if (!grid.per_multiprocessor) return grid.value;
    const uint64_t most_that_fits = UINT64_MAX / multiprocessors;
    return min_u64(grid.value, most_that_fits) * multiprocessors;
}

void axes_free(axis *axes) {
    for (int id = 0; id < AXIS_COUNT; id++) free(axes[id].values);
}
