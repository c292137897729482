/* The chart of checked devices. */
#include "bench/report/fill.h"

#include "bench/report/cluster.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_NAMED = 12, PLACE_WIDTH = 34 }; /* as many lines, and as wide, as fit a phone */

static int compare_shares(const void *first, const void *second) {
    const checked_device *a = first;
    const checked_device *b = second;
    const int order = stats_order(a->share, b->share);
    return order ? order : order_of((uintptr_t)a->device, (uintptr_t)b->device);
}

static void add_devices(plot *p, const checked_device *sorted, size_t count, health_id health) {
    for (size_t i = 0; i < count; i++)
        if (sorted[i].health == health) plot_point(p, (double)(i + 1), 100 * sorted[i].share);
}

/* Returns how many it named. */
static size_t name_slowest(plot *p, const checked_device *sorted, size_t count) {
    size_t named = 0;
    for (size_t i = 0; i < count && named < MOST_NAMED; i++) {
        if (sorted[i].health != HEALTH_SLOW) continue;
        char *place = cluster_place(&sorted[i]);
        char *text = text_shorten(place, PLACE_WIDTH);
        text_append(&text, ", %.0f%%", 100 * sorted[i].share);
        plot_note(p, NOTE_LISTED, (double)(i + 1), 100 * sorted[i].share, text);
        free(text);
        free(place);
        named++;
    }
    return named;
}

void fill_cluster(const scope *s, plot *p) {
    const cluster c = cluster_judge(s);
    const size_t broken = c.with_health[HEALTH_WRONG] + c.with_health[HEALTH_FAILED];
    checked_device *rated = c.devices + broken;
    const size_t count = c.count - broken;
    qsort(rated, count, sizeof *rated, compare_shares);
    if (count > 1) {
        plot_panel(p, "%s", "");
        plot_series(p, SERIES_DOTS, COLOUR_BLUE, "ok");
        add_devices(p, rated, count, HEALTH_OK);
        plot_series(p, SERIES_DOTS, COLOUR_RED, "slow");
        add_devices(p, rated, count, HEALTH_SLOW);
        plot_note(p, NOTE_LEVEL, 0, 100 * (1 - CLUSTER_TOLERANCE),
                  show("%.0f%% slow", 100 * CLUSTER_TOLERANCE).text);
        const size_t named = name_slowest(p, rated, count);

        p->title = text_format("The speed of each of %s", show_many(count, cluster_noun(&c)).text);
        fill_subtitle(p, s, s->checked,
                      broken ? show("%zu more failed or counted wrongly", broken).text : "");
        p->value_axis = text_format("%% of its model's typical speed");
        p->reading = text_format(
            "Each dot is one %s, by its counting speed with the generator and precision in which it does worst.",
            cluster_noun(&c));
        if (named < c.with_health[HEALTH_SLOW])
            text_append(&p->reading, " The %zu slowest are named.", named);
    }
    free(c.devices);
}
