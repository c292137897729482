#include "bench/sampler/inspect.h"

#include "bench/sampler/cc.h"
#include "bench/sampler/program.h"
#include "bench/sampler/source.h"

#include <regex.h>
#include <stdlib.h>

/* Unoptimised, the assembly has each of the sampler's operations and calls just as it was written. */
#define FLAGS "-O0 -ffp-contract=off -fno-builtin -fno-stack-protector"
#define FLOAT_WARNINGS " -Wdouble-promotion -Wfloat-conversion"
enum { MOST_PLACES_NAMED = 5 };

/* For x86-64 and for Arm. Dividing by a power of two becomes multiplying, and doubling becomes adding. */
#define MULTIPLIES "^\\s+(v?(mul|div)[sp][sd]|fn?mul|fdiv)\\s"
#define ADDS "^\\s+(v?(add|sub)[sp][sd]|fadd|fsub|fabd)\\s"
#define CALLS "^\\s+(callq?|blr?)\\s+([^@ \t\n]+)"
enum { CALLEE_GROUP = 2 };

static bool is_exact_callee(const char *assembly, const char *start, size_t length) {
    static const char *const harmless[] = {"uniform", "bits", "memcpy", "memset", NULL};
    char *name = must(strndup(start, length)), *label = text_format("\n%s:", name);
    const bool is_samplers_own = strstr(assembly, label);
    const bool exact = is_samplers_own || text_find(harmless, name) >= 0 || math_is_exact(name, length);
    free(name);
    free(label);
    return exact;
}

static bool calls_only_exact_functions(const char *assembly) {
    regex_t calls;
    regcomp(&calls, CALLS, REG_EXTENDED | REG_NEWLINE);
    regmatch_t groups[CALLEE_GROUP + 1];
    bool exact = true;
    for (const char *at = assembly; exact && !regexec(&calls, at, COUNT_OF(groups), groups, REG_NOTBOL);
         at += groups[0].rm_eo) {
        const regmatch_t callee = groups[CALLEE_GROUP];
        exact = is_exact_callee(assembly, at + callee.rm_so, (size_t)(callee.rm_eo - callee.rm_so));
    }
    regfree(&calls);
    return exact;
}

/* A constant such as 0.2 that is only stored in a float costs nothing, and has a warning of other words. */
static bool warns_of_double(const char *line) {
    if (text_starts_with(line, "<pibench>")) return false;
    return strstr(line, "[-Wdouble-promotion]") ||
           (strstr(line, "from 'double' to") && strstr(line, "'float'") && strstr(line, "may change value"));
}

/* "FILE:LINE" of a warning that starts "FILE:LINE:COLUMN: warning". The caller frees it. */
static char *place_of_warning(const char *line) {
    const char *end = strstr(line, ": warning");
    const char *column = end ? memrchr(line, ':', (size_t)(end - line)) : NULL;
    return must(strndup(line, column ? (size_t)(column - line) : 0));
}

static void notice_double_arithmetic(const char *warnings, console *notices) {
    text_list lines = text_split_lines(warnings);
    char *places = NULL, *last = NULL;
    size_t count = 0;
    for (size_t i = 0; i < lines.count; i++) {
        if (!warns_of_double(lines.items[i])) continue;
        char *place = place_of_warning(lines.items[i]);
        const bool is_new = !last || !text_equal(place, last);
        if (is_new && count < MOST_PLACES_NAMED) text_append(&places, "%s%s", count ? ", " : "", place);
        count += is_new;
        free(last);
        last = place;
    }
    if (count)
        console_notice(
            notices,
            "%s%s: the float sampler does double arithmetic here, which consumer cards run 32 to 64 times "
            "slower; write a constant as (real)0.2, not as 0.2",
            places, count > MOST_PLACES_NAMED ? " and more" : "");
    free(places);
    free(last);
    text_list_free(&lines);
}

/* These warnings are asked for apart, so that they never crowd out an error. */
static void look_for_double_arithmetic(const char *source, console *notices, error *err) {
    cc_listing listing;
    if (cc_list(source, FLAGS FLOAT_WARNINGS, &listing, err))
        notice_double_arithmetic(listing.warnings, notices);
    free(listing.assembly);
    free(listing.warnings);
}

/* A compiler lets the file's own #define win with a warning, and the rows would then name a value that was
 * never used. The warning is followed by a note at the first definition. */
static bool check_definitions_hold(const char *warnings, error *err) {
    text_list lines = text_split_lines(warnings);
    const char *redefinition = NULL;
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        if (strstr(line, ": warning")) redefinition = strstr(line, " redefined") ? line : NULL;
        if (!redefinition || !text_starts_with(line, SOURCE_OF_DEFINITIONS ":") || !strstr(line, "note"))
            continue;
        error_set(err, STATUS_USAGE,
                  "its own #define would undo --define (%.300s); put #ifndef and #endif round that line",
                  redefinition);
    }
    text_list_free(&lines);
    return !err->status;
}

static char *program_for_inspection(const job *j) {
    program p;
    program_start(&p, true);
    program_set_job(&p, j);
    program_add(&p, "cpu_library.h");
    program_add(&p, "real.h");
    program_add(&p, "inspection.h");
    program_add_sampler(&p, j, MATH_FOR_GPU);
    program_add(&p, "cpu_entry.h");
    return program_finish(&p);
}

bool sampler_inspect(const job *j, inspection *found, console *notices, error *err) {
    char *source = program_for_inspection(j);
    cc_listing listing;
    if (cc_list(source, FLAGS, &listing, err)) {
        check_definitions_hold(listing.warnings, err);
        found->exact_operations = calls_only_exact_functions(listing.assembly);
        found->may_be_fused =
            source_has_match(listing.assembly, MULTIPLIES) && source_has_match(listing.assembly, ADDS);
    }
    if (!err->status && j->precision == PRECISION_FLOAT) look_for_double_arithmetic(source, notices, err);
    free(listing.assembly);
    free(listing.warnings);
    free(source);
    return !err->status;
}
