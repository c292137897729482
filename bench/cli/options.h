/* The one table of options, behind parsing, defaults, help, the man page and completion. */
#ifndef BENCH_CLI_OPTIONS_H
#define BENCH_CLI_OPTIONS_H

#include "bench/jobs/axis.h"
#include "bench/results/filter.h"
#include "bench/text/text.h"

typedef enum {
    COMMAND_INFO,
    COMMAND_RUN,
    COMMAND_SWEEP,
    COMMAND_BENCH,
    COMMAND_REPORT,
    COMMAND_COMPARE,
    COMMAND_TUNE,
    COMMAND_CHECK,
    COMMAND_SPEED,
    COMMAND_HELP,
    COMMAND_COUNT
} command_id;

enum { VERIFY_SAMPLE, VERIFY_FULL };
enum { EXPORT_C, EXPORT_JSON, EXPORT_CU };
enum { NOT_CHOSEN = -1, MAX_LABEL = 200 };

/* What was not given, and has no default, is empty, NULL, NOT_CHOSEN, NAN or false. */
typedef struct {
    command_id command;
    char *const *words; /* the whole command line, ending with NULL */
    text_list files, devices, samplers, defines, prices, against;
    row_filter filter;
    axis axes[AXIS_COUNT];
    const char *output, *label;
    int preset, verify, objective, export, format;
    double budget_s, duration_s, sample_timeout_s, tolerance, slower_limit;
    uint64_t expect, random_seed;
    const char *random_word; /* the word that asked for that seed */
    bool force, resume, dry_run, all, unmatched, help;
} options;

typedef enum {
    VALUE_NONE,
    VALUE_AXIS,
    VALUE_LIST,  /* with commas between */
    VALUE_FILES, /* the same, of paths */
    VALUE_EACH,  /* one item each time the option is given */
    VALUE_PATH,
    VALUE_LABEL,
    VALUE_CHOICE,
    VALUE_SECONDS,
    VALUE_PERCENT,
    VALUE_COUNT
} value_type;

typedef struct {
    const char *name, *placeholder;
    unsigned commands; /* a bit for each that takes it */
    value_type type;
    size_t place; /* the offset in `options`, or the axis */
    const char *help;
    const char *const *choices;
    const char *fallback;
    char letter;
} option_spec;

/* Ends with a NULL name. */
extern const option_spec option_specs[];

INLINE bool option_is_for(const option_spec *spec, command_id command) {
    return spec->commands >> command & 1;
}
/* The names that the option takes, or NULL. */
const char *const *option_choices(const option_spec *spec);

/* `words` are main's, and the second names the command. Free the result whatever the outcome. */
bool options_parse(command_id command, int count, char **words, options *o, error *err);
void options_free(options *o);

/* For an axis of which the command takes one value. Leaves `value` alone if none was given. */
bool options_single(const options *o, axis_id id, uint64_t *value, error *err);

#endif
