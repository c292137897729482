#include "bench/compare/prices.h"

#include <math.h>
#include <stdlib.h>

/* A price belongs to the first of these that its machine has. */
typedef enum { PRICED_CARD, PRICED_TEAM, PRICED_CPU } priced_kind;

static priced_kind kind_of(const row *r) {
    if (!row_is_gpu(r)) return PRICED_CPU;
    return strchr(r->device, '+') ? PRICED_TEAM : PRICED_CARD;
}

/* It reads the file and not the sources, so that filtering a card out does not hand its price to the CPU. */
static priced_kind kind_to_price(const dataset *d, const source *s) {
    const results *file = &d->files[d->machines[s->machine].file_index];
    priced_kind kind = PRICED_CPU;
    for (size_t i = 0; i < file->count && kind != PRICED_CARD; i++) {
        const row *r = &file->rows[i];
        if (text_equal(r->label, s->first->label) && kind_of(r) < kind) kind = kind_of(r);
    }
    return kind;
}

static int find_machine(const dataset *d, const char *label, error *err) {
    const char **labels = allocate(d->machine_count + 1, sizeof(const char *));
    for (size_t i = 0; i < d->machine_count; i++) labels[i] = d->machines[i].label;
    const int machine = text_choose(labels, label, err);
    free((void *)labels);
    return machine;
}

static bool parse_price(price_list *prices, const dataset *d, const char *text, error *err) {
    const char *equals = strrchr(text, '=');
    double price = 0;
    const char *rest = equals ? number_parse_real(equals + 1, &price) : NULL;
    if (!rest || *rest || price <= 0)
        return fail(err, STATUS_USAGE,
                    "write a label and a number above 0, with no separators, like desk=1599.90");
    char *label = must(strndup(text, (size_t)(equals - text)));
    const int machine = find_machine(d, label, err);
    free(label);
    if (machine < 0) return false;

    for (size_t i = 0; i < d->source_count; i++) {
        const source *s = &d->sources[i];
        if (s->machine == (size_t)machine && kind_of(s->first) == kind_to_price(d, s))
            prices->of_source[i] = price;
    }
    return true;
}

bool prices_parse(price_list *prices, const dataset *d, const text_list *texts, error *err) {
    if (!texts->count) return true;
    *prices = (price_list){d->sources, allocate(d->source_count, sizeof(double))};
    for (size_t i = 0; i < d->source_count; i++) prices->of_source[i] = NAN;
    for (size_t i = 0; i < texts->count; i++) {
        if (parse_price(prices, d, texts->items[i], err)) continue;
        error_prefix(err, "--price '%.80s'", texts->items[i]);
        return false;
    }
    return true;
}

void prices_free(price_list *prices) { free(prices->of_source); }

bool prices_given(const price_list *prices) { return prices && prices->of_source; }

double prices_of(const price_list *prices, const source *s) {
    return prices_given(prices) ? prices->of_source[s - prices->sources] : NAN;
}
