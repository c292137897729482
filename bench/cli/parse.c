/* Reads a command line by the table of options. */
#include "bench/cli/options.h"

#include "bench/cli/values.h"
#include "bench/results/writer.h"

#include <getopt.h>
#include <math.h>
#include <stdlib.h>

/* What getopt returns. */
enum { CODE_OPERAND = 1, CODE_MISSING_VALUE = ':', CODE_OF_FIRST_SPEC = 256 };

static int code_of(const option_spec *spec) { return CODE_OF_FIRST_SPEC + (int)(spec - option_specs); }

static bool refuse_option(const options *o, const char *word, error *err) {
    text_list known = {0};
    for (const option_spec *spec = option_specs; spec->name; spec++)
        if (option_is_for(spec, o->command)) text_list_add(&known, text_format("--%s", spec->name));
    text_list_add(&known, NULL);
    const char *const *names = (const char *const *)known.items;
    char *name = must(strndup(word, strcspn(word, "=")));
    const int index = text_find(names, name);
    if (index >= 0 && text_equal(names[index], name)) {
        error_set(err, STATUS_USAGE, "%.60s takes no value in pibench %s; give it alone", name, o->words[1]);
    } else {
        char *advice = text_suggest(names, name);
        error_set(err, STATUS_USAGE, "%.60s is not an option of pibench %s; %s", name, o->words[1], advice);
        free(advice);
    }
    free(name);
    text_list_free(&known);
    return false;
}

static const option_spec *spec_for(int code, command_id command) {
    for (const option_spec *spec = option_specs; spec->name; spec++)
        if (option_is_for(spec, command) && (code == spec->letter || code == code_of(spec))) return spec;
    return NULL;
}

/* The caller frees it. */
static struct option *long_options(command_id command) {
    size_t specs = 0;
    while (option_specs[specs].name) specs++;
    struct option *all = allocate(specs + 1, sizeof *all);
    size_t count = 0;
    for (const option_spec *spec = option_specs; spec->name; spec++) {
        const int argument = spec->type == VALUE_NONE ? no_argument : required_argument;
        if (!option_is_for(spec, command)) continue;
        all[count] = (struct option){spec->name, argument, NULL, code_of(spec)};
        count++;
    }
    return all;
}

/* `word` has the option's name, and `last_word` its value. They may be one word. */
static bool take_option(options *o, int code, const char *word, const char *last_word, error *err) {
    if (code == CODE_OPERAND) {
        text_list_add(&o->files, text_format("%s", optarg));
        return true;
    }
    const option_spec *spec = spec_for(code, o->command);
    /* `--label --force` has lost its value, and `--label=--force` has not. */
    const bool took_next_option = spec && optarg && text_starts_with(optarg, "--") && !strchr(word, '=');
    if (code == CODE_MISSING_VALUE || took_next_option)
        return fail(err, STATUS_USAGE, "%.60s needs a value; see pibench %s --help", word, o->words[1]);
    if (!spec) return refuse_option(o, word, err);
    if (value_parse(o, spec, optarg ? optarg : "", last_word, err)) return true;
    error_prefix(err, "--%s '%.80s'", spec->name, optarg);
    return false;
}

/* getopt is given the words from the command on, and takes the command for the program's name. */
static bool take_options(options *o, int count, char **words, error *err) {
    struct option *known = long_options(o->command);
    opterr = 0;
    optind = 0;
    for (int next = 1; !err->status; next = optind) {
        const int code = getopt_long(count, words, "-:o:h", known, NULL);
        if (code == -1) break;
        take_option(o, code, words[next], words[optind - 1], err);
    }
    for (int after_dashes = optind; after_dashes < count; after_dashes++)
        text_list_add(&o->files, text_format("%s", words[after_dashes]));
    free(known);
    return !err->status;
}

static bool refuse_operand(const char *word, error *err) {
    const bool looks_like_sampler = strstr(word, ".c") && !strstr(word, ".csv");
    const char *advice = looks_like_sampler ? "name a sampler with --sampler, and put commas between several"
                                            : "put commas, and no spaces, between the values of a list";
    return fail(err, STATUS_USAGE, "'%.60s' is not an option; %s", word, advice);
}

static bool check_together(const options *o, error *err) {
    const bool takes_files =
        o->command == COMMAND_REPORT || o->command == COMMAND_COMPARE || o->command == COMMAND_HELP;
    if (o->files.count && !takes_files) return refuse_operand(o->files.items[0], err);
    if (o->axes[AXIS_POINTS].count && o->axes[AXIS_POINTS_PER_THREAD].count)
        return fail(err, STATUS_USAGE, "--points and --points-per-thread both set the job's size; give one");
    if (o->resume && o->force)
        return fail(err, STATUS_USAGE, "--resume keeps the file and --force replaces it; give one");
    if (o->resume && !o->output) return fail(err, STATUS_USAGE, "--resume needs the file; add -o FILE");
    if (o->resume && o->random_word)
        return fail(err, STATUS_USAGE,
                    "--resume with --seed random would start again; give the seed that the file has");
    if (o->export != NOT_CHOSEN && o->output && writer_path_is_stdout(o->output))
        return fail(err, STATUS_USAGE, "--export and -o %s both write to stdout; give -o a file", o->output);
    return true;
}

bool options_parse(command_id command, int count, char **words, options *o, error *err) {
    *o = (options){
        command, words, .preset = NOT_CHOSEN, .export = NOT_CHOSEN, .budget_s = NAN, .slower_limit = NAN};
    for (const option_spec *spec = option_specs; spec->name; spec++)
        if (spec->fallback) value_parse(o, spec, spec->fallback, NULL, err);
    if (!take_options(o, count - 1, words + 1, err)) return false;
    return o->help || check_together(o, err);
}

void options_free(options *o) {
    text_list *const lists[] = {&o->files,           &o->devices,          &o->samplers,
                                &o->defines,         &o->prices,           &o->against,
                                &o->filter.rngs,     &o->filter.devices,   &o->filter.kernels,
                                &o->filter.samplers, &o->filter.precisions};
    for (size_t i = 0; i < COUNT_OF(lists); i++) text_list_free(lists[i]);
    axes_free(o->axes);
}

bool options_single(const options *o, axis_id id, uint64_t *value, error *err) {
    const axis *given = &o->axes[id];
    if (given->count == 1) *value = given->values[0].value;
    if (given->count <= 1) return true;
    const option_spec *spec = option_specs;
    while (spec->type != VALUE_AXIS || spec->place != id) spec++;
    return fail(err, STATUS_USAGE, "--%s takes one value in pibench %s; give one", spec->name, o->words[1]);
}
