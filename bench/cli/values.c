#include "bench/cli/values.h"

#include "bench/text/number.h"

#include <math.h>
#include <stdlib.h>
#include <sys/random.h>
#include <unistd.h>

#define LONGEST_TIME_S 1e8 /* three years */

static bool parse_axis(options *o, axis_id id, const char *text, const char *word, error *err) {
    if (id != AXIS_SEED || strcasecmp(text, "random") != 0) return axis_parse(id, text, &o->axes[id], err);
    uint32_t seed = 0;
    if (getrandom(&seed, sizeof seed, 0) < 0)
        return fail(err, STATUS_FAILED, "the system gave no random bytes; give a number");
    o->random_seed = seed;
    o->random_word = word;
    return axis_parse(id, show("%u", seed).text, &o->axes[id], err);
}

static bool add_item(const char *text, text_list *into) {
    text_list_add(into, text_format("%s", text));
    return true;
}

static bool parse_list(const char *text, text_list *into, error *err) {
    text_list items = text_split(text, ',');
    for (size_t i = 0; i < items.count; i++) {
        if (!*items.items[i]) error_set(err, STATUS_USAGE, MISSING_VALUE);
        add_item(items.items[i], into);
    }
    text_list_free(&items);
    return !err->status;
}

/* A file's own name may have a comma in it. */
static bool parse_files(const char *text, text_list *into, error *err) {
    return access(text, F_OK) == 0 ? add_item(text, into) : parse_list(text, into, err);
}

static bool parse_path(const char *text, const char **path, error *err) {
    if (!*text) return fail(err, STATUS_USAGE, "the path is empty; give one");
    *path = text;
    return true;
}

static bool parse_label(const char *text, const char **label, error *err) {
    char *plain = text_format("%s", text);
    text_make_plain(plain);
    const bool is_plain = text_equal(plain, text);
    free(plain);
    if (!is_plain || strlen(text) > MAX_LABEL)
        return fail(err, STATUS_USAGE, "write one line of UTF-8 text, of at most %d bytes", MAX_LABEL);
    *label = text;
    return true;
}

static bool parse_choice(const char *text, const char *const *choices, int *choice, error *err) {
    *choice = text_choose(choices, text, err);
    return *choice >= 0;
}

static bool parse_seconds(const char *text, double *seconds, error *err) {
    static const char *const units[] = {"", "s", "ms", "m", "min", "h", NULL};
    static const double unit_s[] = {1, 1, 1e-3, 60, 60, 3600};
    double number;
    const char *rest = number_parse_real(text, &number);
    const int unit = rest ? text_find(units, rest) : -1;
    *seconds = unit < 0 ? NAN : number * unit_s[unit];
    if (*seconds > 0 && *seconds <= LONGEST_TIME_S) return true;
    return fail(err, STATUS_USAGE, "not a time from 0 to 1e8 s; write it like 500ms, 30s, 5m or 2h");
}

/* A bare 0.05 could be a fraction or a percentage. */
static bool parse_percent(const char *text, double *fraction, error *err) {
    double percent;
    const char *rest = number_parse_real(text, &percent);
    const bool ends_in_percent_sign = rest && text_equal(rest, "%");
    const bool bare_but_clear = rest && !*rest && (percent >= 1 || percent == 0);
    const bool is_percentage = ends_in_percent_sign || bare_but_clear;
    if (!is_percentage || percent >= 100)
        return fail(err, STATUS_USAGE, "not a percentage below 100; write it like 5%% or 0.5%%");
    *fraction = percent / 100;
    return true;
}

static bool parse_count(const char *text, uint64_t *count, error *err) {
    const char *problem = number_parse(text, count);
    if (problem) return fail(err, STATUS_USAGE, "it %s", problem);
    if (!*count) return fail(err, STATUS_USAGE, "it is zero; use 1 or more");
    return true;
}

static bool set_flag(bool *flag) {
    *flag = true;
    return true;
}

bool value_parse(options *o, const option_spec *spec, const char *text, const char *word, error *err) {
    void *field = (char *)o + spec->place;
    switch (spec->type) {
    case VALUE_NONE: return set_flag(field);
    case VALUE_AXIS: return parse_axis(o, (axis_id)spec->place, text, word, err);
    case VALUE_LIST: return parse_list(text, field, err);
    case VALUE_FILES: return parse_files(text, field, err);
    case VALUE_EACH: return add_item(text, field);
    case VALUE_PATH: return parse_path(text, field, err);
    case VALUE_LABEL: return parse_label(text, field, err);
    case VALUE_CHOICE: return parse_choice(text, spec->choices, field, err);
    case VALUE_SECONDS: return parse_seconds(text, field, err);
    case VALUE_PERCENT: return parse_percent(text, field, err);
    case VALUE_COUNT: return parse_count(text, field, err);
    }
    return false;
}
