#include "bench/sampler/trim.h"

#include "bench/text/text.h"

#include <ctype.h>
#include <stdlib.h>

#define SETTING "#define PIBENCH_"

typedef enum { IS_FALSE, IS_TRUE, IS_UNKNOWN } truth;

/* One #if, down to its #endif. */
typedef struct {
    bool settled; /* its lines are dropped, and only the branch that holds is kept */
    bool in_kept_branch, branch_was_kept;
} conditional;

typedef struct {
    const char *text;
    conditional *open; /* innermost last */
    size_t depth;
} trimming;

/* A name, or one with '!' before it. */
static truth value_of_term(const trimming *t, const char *term) {
    const bool negated = *term == '!';
    char *definition = text_format("\n#define %s ", term + negated);
    const char *found = text_starts_with(term + negated, "PIBENCH_") ? strstr(t->text, definition) : NULL;
    const char *value = found ? found + strlen(definition) : "";
    free(definition);
    if (!isdigit((unsigned char)*value)) return IS_UNKNOWN;
    return (*value != '0') != negated ? IS_TRUE : IS_FALSE;
}

/* pibench's conditions are terms joined by &&. */
static truth value_of_condition(const trimming *t, const char *condition) {
    text_list terms = text_split(condition, '&');
    truth all = IS_TRUE;
    for (size_t i = 0; i < terms.count && all != IS_UNKNOWN; i++) {
        const truth value = *terms.items[i] ? value_of_term(t, terms.items[i]) : IS_TRUE;
        if (value != IS_TRUE) all = value;
    }
    text_list_free(&terms);
    return all;
}

static truth value_of_opening(const trimming *t, const char *line) {
    if (text_equal(line, "#ifdef __CUDACC__")) return IS_TRUE;
    if (text_equal(line, "#ifndef __CUDACC__")) return IS_FALSE;
    return text_starts_with(line, "#if ") ? value_of_condition(t, line + strlen("#if ")) : IS_UNKNOWN;
}

static void enter_branch(conditional *c, bool holds) {
    c->in_kept_branch = holds && !c->branch_was_kept;
    c->branch_was_kept |= holds;
}

static bool is_in_kept_branch(const trimming *t) {
    for (size_t i = 0; i < t->depth; i++)
        if (t->open[i].settled && !t->open[i].in_kept_branch) return false;
    return true;
}

/* Follows the conditions, and says whether the line is one of a settled condition's own. */
static bool follow_conditions(trimming *t, const char *line) {
    if (text_starts_with(line, "#if")) {
        const truth value = value_of_opening(t, line);
        conditional *opened = &t->open[t->depth];
        t->depth++;
        *opened = (conditional){.settled = value != IS_UNKNOWN};
        enter_branch(opened, value == IS_TRUE);
        return opened->settled;
    }
    if (!t->depth) return false;
    conditional *innermost = &t->open[t->depth - 1];
    if (text_starts_with(line, "#elif "))
        enter_branch(innermost, value_of_condition(t, line + strlen("#elif ")) == IS_TRUE);
    else if (text_starts_with(line, "#else"))
        enter_branch(innermost, true);
    else if (text_starts_with(line, "#endif"))
        t->depth--;
    else
        return false;
    return innermost->settled;
}

static bool is_unused_setting(const text_list *kept, size_t index) {
    const char *line = kept->items[index];
    if (!text_starts_with(line, SETTING)) return false;
    line += strlen("#define ");
    char *name = must(strndup(line, strcspn(line, " (")));
    bool used = false;
    for (size_t i = 0; i < kept->count && !used; i++) used = i != index && strstr(kept->items[i], name);
    free(name);
    return !used;
}

void trim_write(FILE *out, const char *text) {
    text_list lines = text_split_lines(text);
    trimming t = {text, allocate(lines.count, sizeof(conditional))};
    text_list kept = {allocate(lines.count, sizeof(char *))};
    for (size_t i = 0; i < lines.count; i++) {
        char *line = lines.items[i];
        const bool settled = follow_conditions(&t, line);
        if (settled || !is_in_kept_branch(&t) || text_starts_with(line, "#line ")) continue;
        kept.items[kept.count] = line;
        kept.count++;
    }
    bool after_blank = false;
    for (size_t i = 0; i < kept.count; i++) {
        const bool blank = !*kept.items[i];
        if (is_unused_setting(&kept, i) || (blank && after_blank)) continue;
        fprintf(out, "%s\n", kept.items[i]);
        after_blank = blank;
    }
    free((void *)kept.items);
    free(t.open);
    text_list_free(&lines);
}
