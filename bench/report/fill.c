#include "bench/report/fill.h"

#include "bench/report/words.h"
#include "bench/results/best.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_DOTS = 400,       /* in a series: about one for each pixel across a panel */
    SHORT_NAME_WIDTH = 24, /* leaves room for a bar on a phone */
    FULL_NAME_WIDTH = 48   /* fills a line of the key on a phone */
};

colour_id fill_device_colour(size_t place) { return (colour_id)(place % MOST_DRAWN); }

colour_id fill_generator_colour(int rng) {
    static const colour_id colours[] = {COLOUR_GREEN, COLOUR_RED, COLOUR_PINK, COLOUR_BLACK};
    return colours[(size_t)rng % COUNT_OF(colours)];
}

colour_id fill_kernel_colour(int kernel, bool gpu) {
    switch (kernel) {
    case KERNEL_SCALAR: return COLOUR_BLACK;
    case KERNEL_NAIVE: return COLOUR_ORANGE;
    case KERNEL_CURAND: return COLOUR_SKY;
    default: return gpu ? COLOUR_BLUE : COLOUR_GREY;
    }
}

char *fill_short_name(const scope *s, const source *device) {
    return text_shorten(scope_name(s, device), SHORT_NAME_WIDTH);
}

static bool are_one_model(source_set devices) {
    for (size_t i = 1; i < devices.count; i++)
        if (!text_equal(devices.at[i]->first->device_name, devices.at[0]->first->device_name)) return false;
    return true;
}

void fill_device_series(plot *p, const scope *s, source_set devices, size_t place, series_style style) {
    char *full = scope_full_name(s, devices.at[place]);
    char *name =
        text_shorten(are_one_model(devices) ? scope_name(s, devices.at[place]) : full, FULL_NAME_WIDTH);
    plot_series(p, style, fill_device_colour(place), name);
    free(name);
    free(full);
}

static void add_phrase(char **text, const char *phrase) {
    if (*phrase) text_append(text, "%s%s", *text ? "; " : "", phrase);
}

void fill_subtitle(plot *p, const scope *s, source_set devices, const char *detail) {
    if (devices.count == 1) {
        char *name = scope_full_name(s, devices.at[0]);
        add_phrase(&p->subtitle, name);
        free(name);
    } else if (are_one_model(devices)) {
        add_phrase(&p->subtitle, devices.at[0]->first->device_name);
    }
    add_phrase(&p->subtitle, devices.at[0]->model);
    add_phrase(&p->subtitle, detail);
}

double fill_rate_axis(plot *p, source_set devices, objective_id objective) {
    double fastest = 0;
    for (size_t i = 0; i < devices.count; i++) {
        const row_list *ok = &devices.at[i]->sorted;
        for (size_t k = 0; k < ok->count; k++) fastest = fmax(fastest, ok->at[k]->points_per_s);
    }
    const rate_scale scale = words_rate_scale(fastest);
    p->value_axis = text_format("%s%s/s, %s", scale.prefix, p->unit,
                                objective == OBJECTIVE_TOTAL ? "whole job" : "counting");
    return scale.factor;
}

interval fill_rate(const row *r, objective_id objective, double factor) {
    const interval time = best_time(r, objective);
    const double points = (double)r->points / factor;
    return (interval){points / time.median, points / time.high, points / time.low};
}

static interval with_known_ends(interval i) {
    const bool known = i.low > 0 && isfinite(i.low) && i.high > 0 && isfinite(i.high);
    return known ? i : (interval){i.median, i.median, i.median};
}

void fill_dot(plot *p, double x, interval y) {
    y = with_known_ends(y);
    plot_dot(p, (dot){x, y.median, y.low, y.high});
}

void fill_row_dot(plot *p, double y, interval x, const char *text) {
    x = with_known_ends(x);
    plot_dot(p, (dot){x.median, y, x.low, x.high});
    plot_note(p, NOTE_VALUE, fmin(x.high, x.median * WIDEST_INTERVAL), y, text);
}

size_t fill_stride(size_t count) { return max_u64(divide_up(count, MOST_DOTS), 1); }

static size_t count_with_kernel(source_set devices, int kernel) {
    size_t count = 0;
    for (size_t i = 0; i < devices.count; i++)
        if (source_has_kernel(devices.at[i], kernel)) count++;
    return count;
}

int fill_common_kernel(source_set devices) {
    int common = source_advice_kernel(devices.at[0]);
    for (size_t i = 0; i < KERNEL_COUNT; i++) {
        const int kernel = (int)advice_order[i];
        if (count_with_kernel(devices, kernel) > count_with_kernel(devices, common)) common = kernel;
    }
    return common;
}

bool fill_seeding_matters(const source *gpu, int kernel) {
    const double visible_share = 0.1;
    for (size_t i = 0; i < gpu->sorted.count; i++) {
        const row *r = gpu->sorted.at[i];
        const bool varies_launch = !*r->experiment || text_has_word(r->experiment, "grid");
        if (r->kernel == kernel && varies_launch && r->setup.median > visible_share * r->total.median)
            return true;
    }
    return false;
}
