#include "bench/compare/standing.h"

#include "bench/compare/changes.h"
#include "bench/compare/wording.h"

#include <math.h>
#include <stdlib.h>

enum { HARDWARE_WIDTH = 36 }; /* what the other columns leave of 100 */

/* The best launches for each generator. The caller frees `at`. */
static match_list best_launches(const source *reference, const source *s, int kernel, int precision) {
    match_list leads = {0};
    for (int rng = 0; rng < RNG_COUNT; rng++) {
        const row_list base = matching_rows_of(reference, kernel, pair_of(rng, precision));
        const row_list other = matching_rows_of(s, kernel, pair_of(rng, precision));
        const uint64_t points = matching_lead_points(&base, &other);
        if (points) match_list_add(&leads, matching_best(&base, &other, points, TIMED_COUNTING));
    }
    return leads;
}

static shown show_mean(const match_list *leads) {
    return show_ratio(ratio_of(leads, match_list_part(leads), (ratio_noise){0}).median);
}

/* Returns whether the two have a job of that kernel in common. */
static bool add_line(const page *p, table *t, const source *s, const source *reference, int kernel) {
    const match_list floats = best_launches(reference, s, kernel, PRECISION_FLOAT);
    const match_list doubles = best_launches(reference, s, kernel, PRECISION_DOUBLE);
    const match_list *some = floats.count ? &floats : &doubles;
    const bool in_common = some->count > 0;
    if (in_common) {
        /* `tuned` decides most double points in float, so its ratio would flatter a card's double. */
        const bool real_double = kernel != KERNEL_TUNED || (!s->gpu && !reference->gpu);
        char *name = text_format("%s: %s", reference->label, reference->first->device_name);
        table_add(t, s->first->device);
        wording_add_cell(p, t, name, HARDWARE_WIDTH);
        table_add(t, reference->gpu ? "" : row_show_launch(some->at[0].base).text);
        table_add(t, kernel_names[kernel]);
        table_add(t, show_mean(&floats).text);
        table_add(t, real_double ? show_mean(&doubles).text : "");
        free(name);
    }
    free(floats.at);
    free(doubles.at);
    return in_common;
}

static void add_first_common_kernel(const page *p, table *t, const source *s, const source *reference) {
    for (int k = 0; k < KERNEL_COUNT; k++) {
        const bool added = add_line(p, t, s, reference, (int)advice_order[k]);
        if (added) return;
    }
}

/* A machine with no GPU is also shown what one would give. */
static bool is_rival(const dataset *d, const source *s, const source *reference) {
    if (row_order_model(s->first, reference->first) != 0) return false;
    return reference->gpu == s->gpu || (reference->gpu && !d->sources[0].gpu);
}

void standing_write(const page *p, const dataset *d) {
    text_list paths = results_references();
    dataset references = {0};
    error unreadable = {0}; /* a built-in file that cannot be read only leaves the table empty */
    const bool loaded = dataset_load(&references, &paths, &unreadable);
    const size_t reference_count = loaded ? references.source_count : 0;

    table t = table_new("device|reference|with|kernel|>float|>double");
    for (size_t i = 0; i < d->source_count; i++) {
        for (size_t r = 0; r < reference_count; r++) {
            const source *reference = &references.sources[r];
            if (is_rival(d, &d->sources[i], reference))
                add_first_common_kernel(p, &t, &d->sources[i], reference);
        }
    }
    if (t.cells.count)
        page_paragraph(
            p,
            "How many times as fast this machine is as the built-in results, averaged over the generators:");
    page_table(p, &t);
    dataset_free(&references);
    text_list_free(&paths);
}
