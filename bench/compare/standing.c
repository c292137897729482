#include "bench/compare/standing.h"

#include "bench/compare/pairing.h"

#include <stdlib.h>

static void add_standing(table *t, const source *s, const source *reference) {
    pairing p = pairing_make(reference, s);
    if (p.leads.count) {
        const int kernel = p.leads.at->base->kernel;
        table_add(t, s->first->device);
        table_addf(t, "%s: %s", reference->label, reference->first->device_name);
        table_add(t, reference->gpu ? "" : row_show_launch(p.leads.at->base).text);
        table_add(t, kernel_names[kernel]);
        for (int precision = 0; precision < PRECISION_COUNT; precision++) {
            match_list some = match_list_select(&p.leads, kernel, ANY, precision);
            table_add(t, show_ratio(ratio_of(some.at, some.count, (allowance){0}).median).text);
            free(some.at);
        }
    }
    pairing_free(&p);
}

void standing_write(const page *p, const dataset *d) {
    text_list paths = results_references();
    dataset references = {0};
    table t = table_new("device|reference|with|kernel|>float|>double");
    dataset_load(&references, &paths, &(error){0});
    for (const source *s = d->sources; s < d->sources + d->source_count; s++)
        for (size_t i = 0; i < references.source_count; i++) {
            const source *r = &references.sources[i];
            if (r->gpu == s->gpu || (r->gpu && !d->sources->gpu)) add_standing(&t, s, r);
        }
    if (t.cells.count)
        page_paragraph(p, "Speed over the reference results, as the geometric mean of the generators:");
    page_table(p, &t);
    dataset_free(&references);
    text_list_free(&paths);
}
