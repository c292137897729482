/* Reads a command line by the table of options. */
#include "bench/cli/options.h"

#include "bench/text/number.h"

#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

enum { FIRST_SPEC = 256 }; /* getopt's code for the table's first entry */

static bool parse_axis(options *o, axis_id id, const char *text, error *err) {
    if (id != AXIS_SEED || strcasecmp(text, "random") != 0) return axis_parse(id, text, &o->axes[id], err);
    uint32_t seed = 0;
    if (getrandom(&seed, sizeof seed, 0) < 0)
        return fail(err, STATUS_FAILED, "the system gave no random bytes; give a number");
    o->random_seed = seed;
    o->random_word = o->words[optind]; /* getopt counts from the command */
    return axis_parse(id, show("%u", seed).text, &o->axes[id], err);
}

static bool parse_list(const char *text, text_list *into, error *err) {
    text_list items = text_split(text, ',');
    for (size_t i = 0; i < items.count; i++) {
        if (!*items.items[i]) error_set(err, STATUS_USAGE, MISSING_VALUE);
        text_list_add(into, text_format("%s", items.items[i]));
    }
    text_list_free(&items);
    return !err->status;
}

static bool parse_label(const char *text, const char **label, error *err) {
    char *plain = text_format("%s", *label = text);
    text_make_plain(plain);
    const bool ok = !strcmp(plain, text) && strlen(text) <= MAX_LABEL;
    free(plain);
    return ok || fail(err, STATUS_USAGE, "write one line of UTF-8 text, of at most %d bytes", MAX_LABEL);
}

static bool parse_seconds(const char *text, double *seconds, error *err) {
    static const char *const units[] = {"", "s", "ms", "m", "min", "h", NULL};
    static const double sizes[] = {1, 1, 1e-3, 60, 60, 3600};
    const char *rest = number_parse_real(text, seconds);
    const int unit = rest ? text_find(units, rest) : -1;
    return (unit >= 0 && (*seconds *= sizes[unit]) > 0 && *seconds <= 1e8) ||
           fail(err, STATUS_USAGE, "not a time from 0 to 1e8 s; write it like 500ms, 30s, 5m or 2h");
}

/* A bare 0.05 could be a fraction or a percentage. */
static bool parse_percent(const char *text, double *fraction, error *err) {
    const char *rest = number_parse_real(text, fraction);
    const bool clear = rest && (!strcmp(rest, "%") || (!*rest && (*fraction >= 1 || *fraction == 0)));
    return (clear && (*fraction /= 100) < 1) ||
           fail(err, STATUS_USAGE, "not a percentage below 100; write it like 5%% or 0.5%%");
}

static bool parse_count(const char *text, uint64_t *count, error *err) {
    const char *problem = number_parse(text, count);
    return (!problem && *count) ||
           fail(err, STATUS_USAGE, "it %s", problem ? problem : "is zero; use 1 or more");
}

static bool parse_value(options *o, const option_spec *spec, const char *text, error *err) {
    void *field = (char *)o + spec->place;
    switch (spec->type) {
    case VALUE_NONE: return *(bool *)field = true;
    case VALUE_AXIS: return parse_axis(o, (axis_id)spec->place, text, err);
    case VALUE_LIST: return parse_list(text, field, err);
    case VALUE_EACH: return text_list_add(field, text_format("%s", text));
    case VALUE_PATH:
        return *(*(const char **)field = text) || fail(err, STATUS_USAGE, "the path is empty; give one");
    case VALUE_LABEL: return parse_label(text, field, err);
    case VALUE_CHOICE: return (*(int *)field = text_choose(spec->choices, text, err)) >= 0;
    case VALUE_SECONDS: return parse_seconds(text, field, err);
    case VALUE_PERCENT: return parse_percent(text, field, err);
    case VALUE_COUNT: return parse_count(text, field, err);
    }
    return false;
}

static bool refuse_option(const options *o, const char *word, error *err) {
    text_list known = {0};
    char *name = must(strndup(word, strcspn(word, "=")));
    bool elsewhere = false;
    for (const option_spec *spec = option_specs; spec->name; spec++) {
        elsewhere |= !strcmp(spec->name, name + strspn(name, "-"));
        if (option_is_for(spec, o->command)) text_list_add(&known, text_format("--%s", spec->name));
    }
    text_list_add(&known, NULL);
    const bool ours = text_find((const char *const *)known.items, name) >= 0 && elsewhere;
    char *advice = text_suggest((const char *const *)known.items, name);
    error_set(err, STATUS_USAGE, "%.60s %s pibench %s; %s", name,
              ours ? "takes no value in" : "is not an option of", o->words[1],
              ours ? "give it alone" : advice);
    free(advice);
    free(name);
    text_list_free(&known);
    return false;
}

static const option_spec *spec_for(int code, command_id command) {
    for (const option_spec *spec = option_specs; spec->name; spec++)
        if (option_is_for(spec, command) &&
            (code == spec->letter || code == FIRST_SPEC + (spec - option_specs)))
            return spec;
    return NULL;
}

static struct option *long_options(command_id command) {
    struct option *all = NULL;
    size_t count = 0;
    for (const option_spec *spec = option_specs;; spec++) {
        if (spec->name && !option_is_for(spec, command)) continue;
        all = grow(all, count, sizeof *all);
        all[count++] = (struct option){spec->name, spec->type != VALUE_NONE, NULL,
                                       FIRST_SPEC + (int)(spec - option_specs)};
        if (!spec->name) return all;
    }
}

static bool take_option(options *o, int code, const char *word, error *err) {
    if (code == 1) return text_list_add(&o->files, text_format("%s", optarg));
    const option_spec *spec = spec_for(code, o->command);
    /* `--label --force` has lost its value, and `--label=--force` has not. */
    if (code == ':' || (spec && optarg && !strncmp(optarg, "--", 2) && !strchr(word, '=')))
        return fail(err, STATUS_USAGE, "%.60s needs a value; see pibench %s --help", word, o->words[1]);
    if (!spec) return refuse_option(o, word, err);
    if (parse_value(o, spec, optarg ? optarg : "", err)) return true;
    error_prefix(err, "--%s '%.80s'", spec->name, optarg);
    return false;
}

static bool check_together(const options *o, error *err) {
    const bool takes_files =
        o->command == COMMAND_REPORT || o->command == COMMAND_COMPARE || o->command == COMMAND_HELP;
    if (o->files.count && !takes_files)
        return fail(err, STATUS_USAGE,
                    "'%.60s' is not an option; put commas, and no spaces, between the values of a list",
                    o->files.items[0]);
    if (o->axes[AXIS_POINTS].count && o->axes[AXIS_POINTS_PER_THREAD].count)
        return fail(err, STATUS_USAGE, "--points and --points-per-thread both set the job's size; give one");
    if (o->resume && o->force)
        return fail(err, STATUS_USAGE, "--resume keeps the file and --force replaces it; give one");
    if (o->resume && !o->output) return fail(err, STATUS_USAGE, "--resume needs the file; add -o FILE");
    if (o->resume && o->random_word)
        return fail(err, STATUS_USAGE,
                    "--resume with --seed random would start again; give the seed that the file has");
    return o->export == NOT_CHOSEN || !o->output || strcmp(o->output, "-") != 0 ||
           fail(err, STATUS_USAGE, "--export and -o - both write to stdout; give -o a file");
}

bool options_parse(command_id command, int count, char **words, options *o, error *err) {
    *o = (options){
        command, words, .preset = NOT_CHOSEN, .export = NOT_CHOSEN, .budget_s = NAN, .slower_limit = NAN};
    for (const option_spec *spec = option_specs; spec->name; spec++)
        if (spec->fallback) parse_value(o, spec, spec->fallback, err);
    struct option *known = long_options(command);
    opterr = optind = 0;
    /* getopt takes the command for the program's name. */
    for (int code, at = 1; (code = getopt_long(count - 1, words + 1, "-:o:h", known, NULL)) != -1;
         at = optind)
        if (!take_option(o, code, words[at + 1], err)) break;
    for (int i = optind + 1; i < count; i++) text_list_add(&o->files, text_format("%s", words[i]));
    free(known);
    return !err->status && (o->help || check_together(o, err));
}

void options_free(options *o) {
    text_list_free(&o->files);
    text_list_free(&o->devices);
    text_list_free(&o->prices);
    text_list_free(&o->against);
    text_list_free(&o->filter.devices);
    text_list_free(&o->filter.kernels);
    text_list_free(&o->filter.rngs);
    text_list_free(&o->filter.precisions);
    text_list_free(&o->filter.samplers);
    axes_free(o->axes);
}

bool options_single(const options *o, axis_id id, uint64_t *value, error *err) {
    const option_spec *spec = option_specs;
    while (spec->type != VALUE_AXIS || spec->place != id) spec++;
    if (o->axes[id].count) *value = o->axes[id].values->value;
    return o->axes[id].count < 2 ||
           fail(err, STATUS_USAGE, "--%s takes one value in pibench %s; give one", spec->name, o->words[1]);
}
