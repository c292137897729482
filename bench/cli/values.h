/* Reads one option's value into its place among the options. */
#ifndef BENCH_CLI_VALUES_H
#define BENCH_CLI_VALUES_H

#include "bench/cli/options.h"

/* `word` is the one of the command line that the text is in. The message does not name the option. */
bool value_parse(options *o, const option_spec *spec, const char *text, const char *word, error *err);

#endif
