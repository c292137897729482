/* Help, the man page and bash completion, from the tables of commands and options. */
#include "bench/cli/commands.h"

#include "bench/text/number.h"
#include "bench/text/page.h"
#include "bench/version.h"

#include <stdlib.h>
#include <string.h>

#define PURPOSE "measure and tune Monte Carlo code on GPUs and CPUs: an estimate of pi, or your own"
#define LISTS                                                                                                \
    "A LIST has commas between its values. Numbers may be written 1e9, 512M, 2^32 or 0x2a, and ranges "      \
    "32:1024:x2 or 64:512:+64. Defaults are in brackets."
#define STATUSES                                                                                                    \
    "Exit status: 0 all was measured and found good, 1 a failure or missing work, 2 bad usage or input, 3 a wrong " \
    "result, 4 too slow, 5 too noisy to tell."
enum { HELP_COLUMN = 28 };

static shown option_usage(const option_spec *spec) {
    shown letter = {""}, value = {""};
    if (spec->letter) letter = show("-%c, ", spec->letter);
    if (spec->placeholder) value = show(" %s", spec->placeholder);
    return show("%s--%s%s", letter.text, spec->name, value.text);
}

static char *option_help(const option_spec *spec) {
    return spec->fallback ? text_format("%s (%s)", spec->help, spec->fallback)
                          : text_format("%s", spec->help);
}

static void print_entry(const char *term, const char *text) {
    printf("  %-*s", HELP_COLUMN - 2, term);
    page_wrap(stdout, text, HELP_COLUMN);
    putchar('\n');
}

static void print_overview(void) {
    printf("pibench: %s\n\nUsage: pibench COMMAND [OPTION...]\n\n", PURPOSE);
    for (command_id id = 0; id < COMMAND_COUNT; id++)
        printf("  %-9s%s\n", command_specs[id].name, command_specs[id].summary);
    puts("\nStart with: pibench run\nFor options and examples: pibench COMMAND --help\n"
         "For your own code: pibench help sampler\nFor the version: pibench --version");
    page_wrap(stdout, STATUSES, 0);
    putchar('\n');
}

static void print_sampler_form(void) {
    puts("A sampler is a C file that returns one sample of your model. pibench estimates their mean.\n\n"
         "  real sample(rng *r) {\n"
         "      const real price = 100 * exp((real)0.03 + (real)0.2 * normal(r));\n"
         "      return fmax(price - 100, 0);\n"
         "  }\n\n"
         "  real         float or double, by --precision; the math functions take and give it\n"
         "  uniform(r)   a draw in (0, 1]\n"
         "  normal(r)    a draw with mean 0 and standard deviation 1\n"
         "  bits(r)      32 random bits\n\n"
         "Draw only once in an expression, and keep nothing in a static variable. Where samples differ in\n"
         "length, define a type `path` and these two in place of `sample`, which a GPU runs much faster:\n\n"
         "  void start(path *p, rng *r);\n"
         "  bool step(path *p, rng *r, real *value);   /* true when finished, with *value set */\n\n"
         "Then: pibench run --sampler FILE");
}

void help_print(command_id command) {
    if (command == COMMAND_COUNT) {
        print_overview();
        return;
    }
    const command_spec *c = &command_specs[command];
    const page out = {stdout, STYLE_TERMINAL};
    bool takes_lists = false;
    page_paragraph(&out, "Usage: pibench %s%s [OPTION...]", c->name, c->operands);
    page_paragraph(&out, "%s", c->details);
    for (const option_spec *spec = option_specs; spec->name; spec++) {
        if (!option_is_for(spec, command)) continue;
        char *help = option_help(spec);
        print_entry(option_usage(spec).text, help);
        if (spec->type == VALUE_AXIS) takes_lists = true;
        free(help);
    }
    putchar('\n');
    if (takes_lists) page_paragraph(&out, LISTS);
    text_list examples = text_split(c->examples, '\n');
    puts("Examples:");
    for (size_t i = 0; i < examples.count; i++) printf("  %s\n", examples.items[i]);
    text_list_free(&examples);
}

static void print_roff(const char *request, const char *text) {
    printf("%s\n\\&", request);
    for (; *text; text++) {
        if (*text == '-')
            fputs("\\-", stdout);
        else if (*text == '^')
            fputs("\\(ha", stdout);
        else
            putchar(*text);
    }
    putchar('\n');
}

static void print_man_page(void) {
    puts(".TH PIBENCH 1 \"\" \"pibench " PIBENCH_VERSION "\"\n.SH NAME\npibench \\- " PURPOSE);
    print_roff(".SH SYNOPSIS", "pibench COMMAND [OPTION...]");
    print_roff(".br", "mpirun pibench-mpi run|sweep|check [OPTION...]");
    print_roff(".SH DESCRIPTION", "Every device and kernel gives the hit count that cuRAND gives. " LISTS);
    print_roff(".PP", STATUSES);
    puts(".SH COMMANDS");
    for (command_id id = 0; id < COMMAND_COUNT; id++) {
        const command_spec *c = &command_specs[id];
        print_roff(".SS", show("pibench %s%s", c->name, c->operands).text);
        print_roff(".PP", c->details);
        for (const option_spec *spec = option_specs; spec->name; spec++) {
            if (!option_is_for(spec, id)) continue;
            char *help = option_help(spec);
            print_roff(".TP\n.B", option_usage(spec).text);
            print_roff(".", help);
            free(help);
        }
        print_roff(".PP\n.EX", c->examples);
        puts(".EE");
    }
}

/* Where it offers nothing, bash completes file names. */
static void print_completion(void) {
    puts("_pibench() {\n    local words='' word=${COMP_WORDS[COMP_CWORD]} before=''\n"
         "    case ${COMP_WORDS[COMP_CWORD - 1]} in");
    for (const option_spec *spec = option_specs; spec->name; spec++) {
        if (!option_choices(spec)) continue;
        printf("    --%s) words='", spec->name);
        for (const char *const *name = option_choices(spec); *name; name++) printf(" %s", *name);
        puts("' ;;");
    }
    puts("    esac\n    case $word/${COMP_WORDS[1]} in");
    for (command_id id = 0; id < COMMAND_COUNT; id++) {
        printf("    -*/%s) words='", command_specs[id].name);
        for (const option_spec *spec = option_specs; spec->name; spec++)
            if (option_is_for(spec, id)) printf(" --%s", spec->name);
        puts("' ;;");
    }
    printf("    esac\n    ((COMP_CWORD > 1)) || words='--help --version");
    for (command_id id = 0; id < COMMAND_COUNT; id++) printf(" %s", command_specs[id].name);
    puts("'\n    [[ $word != *,* ]] || before=${word%,*},\n"
         "    mapfile -t COMPREPLY < <(compgen -P \"$before\" -W \"$words\" -- \"${word##*,}\")\n"
         "}\ncomplete -o default -F _pibench pibench pibench-mpi");
}

bool command_help(const options *o, ranks *all, error *err) {
    (void)all;
    const char *topic = o->files.count ? o->files.items[0] : NULL;
    if (topic && !strcmp(topic, "man")) {
        print_man_page();
    } else if (topic && !strcmp(topic, "completion")) {
        print_completion();
    } else if (topic && !strcmp(topic, "sampler")) {
        print_sampler_form();
    } else {
        const command_id command = topic ? command_find(topic, err) : COMMAND_COUNT;
        if (!err->status) help_print(command);
    }
    return !err->status;
}
