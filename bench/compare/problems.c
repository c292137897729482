#include "bench/compare/problems.h"

#include "bench/compare/wording.h"

#include <math.h>
#include <stdlib.h>

#define NOTABLE_DRIFT 1.05 /* as much as a usual limit or tolerance */

enum { ROWS_PER_NOISY_ROW = 25 }; /* a healthy run has up to one in this many, which is not worth a line */

/* The gravest first. */
typedef enum {
    PROBLEM_WRONG,
    PROBLEM_FAILED,
    PROBLEM_SLOW,
    PROBLEM_SKIPPED,
    PROBLEM_SHARED,
    PROBLEM_THROTTLED,
    PROBLEM_NOISY,
    PROBLEM_DRIFT, /* of a run, and not of a row */
    PROBLEM_COUNT
} problem;

static const char *const problem_names[PROBLEM_DRIFT] = {"wrong",  "failed",    "slow", "skipped",
                                                         "shared", "throttled", "noisy"};

static bool has_problem(const row *r, problem which) {
    switch (which) {
    case PROBLEM_WRONG: return r->status == ROW_WRONG;
    case PROBLEM_FAILED: return r->status == ROW_FAILED;
    case PROBLEM_SKIPPED: return r->status == ROW_SKIPPED;
    case PROBLEM_THROTTLED: return row_is_throttled(r);
    default: return *r->flags && text_has_word(r->flags, problem_names[which]);
    }
}

static const char *cause_of(const row *r, problem which) {
    if (which == PROBLEM_THROTTLED) return r->throttle;
    if (which == PROBLEM_SHARED) return "other work used the device, so the times may be too long";
    if (which == PROBLEM_NOISY) return "repeated timings varied widely";
    return r->reason;
}

/* NULL if no row has it. The caller frees the result. */
static char *describe_problem(const source *s, problem which, bool all) {
    if (which == PROBLEM_DRIFT) {
        if (s->drift <= log(NOTABLE_DRIFT)) return NULL;
        return text_format("a drift of %.0f%% in the device's speed during the run", 100 * expm1(s->drift));
    }
    const row *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < s->rows.count; i++) {
        if (!has_problem(s->rows.at[i], which)) continue;
        if (!first) first = s->rows.at[i];
        count++;
    }
    if (!first) return NULL;
    if (which == PROBLEM_NOISY && !all && count * ROWS_PER_NOISY_ROW <= s->rows.count) return NULL;
    char *text = text_format("%zu %s", count, problem_names[which]);
    if (*cause_of(first, which)) text_append(&text, " (%s)", cause_of(first, which));
    return text;
}

/* Adds the source's sentence to the list of its gravest problem. */
static void add_sentence(text_list by_gravest[PROBLEM_COUNT], const source *s, bool all) {
    char *found = NULL;
    problem gravest = PROBLEM_COUNT;
    for (problem which = 0; which < PROBLEM_COUNT; which++) {
        char *text = describe_problem(s, which, all);
        if (!text) continue;
        if (!found) gravest = which;
        text_append(&found, "%s%s", found ? ", " : "", text);
        free(text);
    }
    if (!found) return;
    char *name = wording_device(s);
    text_list_add(&by_gravest[gravest],
                  text_format("Of %s from %s: %s.", show_many(s->rows.count, "row").text, name, found));
    free(name);
    free(found);
}

bool problems_write_for(const page *p, const source_set *sources, bool all) {
    text_list by_gravest[PROBLEM_COUNT] = {0};
    for (size_t i = 0; i < sources->count; i++) add_sentence(by_gravest, sources->at[i], all);
    text_list sentences = {0};
    for (problem which = 0; which < PROBLEM_COUNT; which++) {
        for (size_t i = 0; i < by_gravest[which].count; i++)
            text_list_add(&sentences, must(strdup(by_gravest[which].items[i])));
        text_list_free(&by_gravest[which]);
    }
    const bool any = sentences.count > 0;
    wording_write_list(p, &sentences, all);
    return any;
}

bool problems_write(const page *p, const dataset *d) {
    const source_set every = source_set_of_all(d);
    const bool any = problems_write_for(p, &every, false);
    free(every.at);
    return any;
}
