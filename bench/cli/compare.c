/* pibench compare. */
#include "bench/cli/commands.h"

#include "bench/compare/compare.h"

static bool compare_loaded(const options *o, const dataset *d, error *err) {
    price_list prices = {0};
    bool ok = prices_parse(&prices, d, &o->prices, err);
    if (ok) {
        const page output = {stdout, (page_style)o->format};
        const compare_request request = {&prices, o->slower_limit, o->all, o->unmatched, stderr};
        ok = compare_write(&output, d, &request, err);
    }
    prices_free(&prices);
    return ok;
}

bool command_compare(const options *o, ranks *all, error *err) {
    (void)all;
    if (!o->files.count)
        return fail(err, STATUS_USAGE,
                    "compare needs files, the baseline first: pibench compare FILE FILE...");
    dataset d = {0};
    bool ok = dataset_load_filtered(&d, &o->files, &o->filter, err);
    if (ok) ok = compare_loaded(o, &d, err);
    dataset_free(&d);
    return ok;
}
