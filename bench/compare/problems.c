#include "bench/compare/problems.h"

#include <math.h>
#include <stdlib.h>

/* Returns NULL if there are none. */
static char *problems_of(const source *s) {
    static const char *const kinds[] = {"wrong", "failed", "skipped", "slow", "noisy", "shared", "throttled"};
    char *text = NULL;
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        size_t count = 0;
        const char *cause = "";
        for (size_t i = 0; i < s->rows.count; i++) {
            const row *w = s->rows.at[i];
            const bool throttled = k + 1 == COUNT_OF(kinds) && row_is_throttled(w);
            if (!throttled && !text_has_word(row_status_names[w->status], kinds[k]) &&
                !text_has_word(w->flags, kinds[k]))
                continue;
            if (!count++) cause = throttled ? w->throttle : k < 4 ? w->reason : "";
        }
        if (count)
            text_append(&text, "%s%zu %s%s%s%s", text ? ", " : "", count, kinds[k], *cause ? " (" : "", cause,
                        *cause ? ")" : "");
    }
    if (s->drift > log(1.05))
        text_append(&text, "%sa drift of %.0f%% during the run", text ? ", and " : "", 100 * expm1(s->drift));
    return text;
}

bool problems_write(const page *p, const dataset *d) {
    bool any = false;
    for (const source *s = d->sources; s < d->sources + d->source_count; s++) {
        char *text = problems_of(s);
        if (text)
            page_paragraph(p, "Of %s from %s: %s.", show_many(s->rows.count, "row").text, s->name, text);
        any |= text != NULL;
        free(text);
    }
    return any;
}
