/* pibench compare. */
#include "bench/cli/commands.h"

#include "bench/compare/compare.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool take_price(const dataset *d, const char *text, double *prices, error *err) {
    const char *equals = strrchr(text, '=');
    double price;
    const char *rest = equals ? number_parse_real(equals + 1, &price) : NULL;
    if (!rest || *rest || !(price > 0))
        return fail(err, STATUS_USAGE,
                    "write a label and a number above 0, with no separators, like desk=1599.90");
    const char **labels = allocate(d->machine_count + 1, sizeof(const char *));
    for (size_t i = 0; i < d->source_count; i++) labels[d->sources[i].machine] = d->sources[i].label;
    char *label = must(strndup(text, (size_t)(equals - text)));
    const int machine = text_choose(labels, label, err);
    if (machine >= 0) prices[machine] = price;
    free(label);
    free((void *)labels);
    return machine >= 0;
}

/* A wrong row always fails. A run that broke off has not shown that it is within a limit. */
static void check_rows(const dataset *d, bool limited, error *err) {
    for (int status = ROW_WRONG; status >= (limited ? ROW_FAILED : ROW_WRONG); status--)
        for (const source *s = d->sources; s < d->sources + d->source_count; s++) {
            const row *w =
                status == ROW_WRONG || s->machine ? source_find_status(s, (row_status)status) : NULL;
            if (w)
                error_set(err, status == ROW_WRONG ? STATUS_WRONG : STATUS_FAILED,
                          "%.200s has a %s row (%.300s); mend that and measure again", s->name,
                          row_status_names[status], w->reason);
        }
}

static void compare_loaded(const options *o, const dataset *d, error *err) {
    double *prices = allocate(d->machine_count, sizeof *prices);
    for (size_t i = 0; i < d->machine_count; i++) prices[i] = NAN;
    for (size_t i = 0; i < o->prices.count && !err->status; i++)
        if (!take_price(d, o->prices.items[i], prices, err))
            error_prefix(err, "--price '%.80s'", o->prices.items[i]);
    if (d->machine_count < 2 && !isnan(o->slower_limit))
        error_set(err, STATUS_USAGE,
                  "--fail-if-slower needs two machines; give two files, or one with two labels");
    error slow = {0};
    if (!err->status && dataset_check_counts(d, err))
        compare_write(&(page){stdout, (page_style)o->format}, d,
                      &(compare_request){prices, o->slower_limit, o->all, o->unmatched}, &slow);
    check_rows(d, !isnan(o->slower_limit), err);
    if (!err->status) *err = slow;
    free(prices);
}

bool command_compare(const options *o, ranks *all, error *err) {
    (void)all;
    if (!o->files.count)
        return fail(err, STATUS_USAGE,
                    "compare needs files, the baseline first: pibench compare FILE FILE...");
    dataset d = {0};
    if (dataset_load(&d, &o->files, err)) compare_loaded(o, &d, err);
    dataset_free(&d);
    return !err->status;
}
