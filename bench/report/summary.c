#include "bench/report/summary.h"

#include "bench/results/best.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static void add_best(table *t, const source *s, const source *cpu, const row *w, double price) {
    const row *rival = cpu && s->gpu ? best_of(&cpu->ok[KERNEL_TUNED][row_pair(w)]) : NULL;
    const row *plain =
        !s->gpu && w->kernel == KERNEL_TUNED ? best_of(&s->ok[KERNEL_SCALAR][row_pair(w)]) : NULL;
    table_add(t, s->name);
    table_add(t, kernel_names[w->kernel]);
    table_add(t, pair_name(row_pair(w)));
    table_add(t, show_size(w->points).text);
    table_add(t, row_show_launch(w).text);
    table_add(t, show_rate(w->points_per_s).text);
    table_add(t, show_seconds(w->total.median).text);
    table_add(t, rival   ? show("%s CPU", show_ratio(w->points_per_s / rival->points_per_s).text).text
                 : plain ? show("%s scalar", show_ratio(w->points_per_s / plain->points_per_s).text).text
                         : "");
    table_add(t, show_figure(1e-9 * row_points_per_joule(w)).text);
    table_add(t, show_figure(row_points_per_cycle(w)).text);
    table_add(t, show_figure(1e-6 * w->points_per_s / price).text);
    table_add(t, row_show_notes(w).text);
}

void summary_write_best(const page *p, const dataset *d, const double *prices) {
    table t = table_new(
        "device|kernel|generator|>points|best launch|>counting|>whole job|>speed-up|>G/joule|>per cycle|>M/s per price|notes");
    bool cycles = false;
    for (const source *s = d->sources; s < d->sources + d->source_count; s++) {
        const source *cpu = dataset_cpu_beside(d, s);
        for (int k = 0; k < KERNEL_COUNT; k++) {
            const int kernel = (int)advice_order[k];
            for (int pair = 0;
                 pair < PAIR_COUNT && (kernel == KERNEL_TUNED || kernel == source_lead_kernel(s)); pair++) {
                const row *w = best_of(&s->ok[kernel][pair]);
                if (w) add_best(&t, s, cpu, w, prices ? prices[s->machine] : NAN);
                cycles |= w && !isnan(row_points_per_cycle(w));
            }
        }
    }
    if (t.cells.count)
        page_paragraph(
            p,
            "Best launches (grid x block) by counting time, in points a second. Speed-ups are in counting, over the tuned "
            "CPU or one scalar core.%s",
            cycles ? " Points per cycle are for each multiprocessor." : "");
    page_table(p, &t);
}

bool summary_has_efficiency(const dataset *d, const double *prices) {
    for (const source *s = d->sources; s < d->sources + d->source_count; s++)
        if (!isnan(prices[s->machine]) || !isnan(s->first->clock_mhz)) return true;
    return false;
}

void summary_write_machines(const page *p, const dataset *d) {
    table t = table_new(
        "device|model|>multiprocessors|capability|>power limit|>threads|>rows|date|pibench|compiler|toolkit|driver");
    for (const source *s = d->sources; s < d->sources + d->source_count; s++) {
        const row *w = s->first;
        uint64_t threads = 0;
        for (size_t i = 0; i < s->rows.count; i++) {
            const row *r = s->rows.at[i];
            if (r->threads != UNKNOWN) threads = max_u64(threads, r->threads);
            if (w->status != ROW_OK) w = r;
        }
        table_add(&t, s->name);
        table_add(&t, w->device_name);
        table_add(&t, w->multiprocessors == UNKNOWN ? "" : show_count(w->multiprocessors).text);
        table_add(&t, w->capability);
        table_add(&t, show_unit(w->power_limit_w, " W").text);
        table_add(&t, threads ? show_count(threads).text : "");
        table_add(&t, show_count(s->rows.count).text);
        table_add(&t, w->date);
        table_add(&t, w->version);
        table_add(&t, w->compiler);
        table_add(&t, w->toolkit);
        table_add(&t, w->driver);
    }
    page_table(p, &t);
}
