/* Charts against the size of the job. */
#include "bench/report/fill.h"

#include "bench/report/crossover.h"
#include "bench/report/words.h"
#include "bench/results/best.h"

#include <math.h>
#include <stdlib.h>

/* The size of a standard normal lies between these 95% of the time. */
#define BAND_LOW_ERRORS 0.031
#define BAND_HIGH_ERRORS 2.24
/* A job's estimate is measured against a far larger job's, whose own error then adds under 5%. */
#define LARGER_BY 10.0
/* An extrapolated line goes on this many times as far as its crossing. */
#define PAST_CROSSING 4.0

static void add_times(plot *p, const row_list *rows, objective_id objective) {
    for (size_t i = 0; i < rows->count; i += fill_stride(rows->count))
        fill_dot(p, (double)rows->at[i]->points, best_time(rows->at[i], objective));
}

static void add_held_subtitle(const scope *s, plot *p, source_set devices, const char *what,
                              const slice *lines) {
    char *held = slice_describe(lines);
    char *detail = text_format("%s; %s", what, held);
    fill_subtitle(p, s, devices, detail);
    free(detail);
    free(held);
}

static void add_generators_panel(const scope *s, plot *p, const generator_spans *found) {
    for (const slice_line *line = found->lines.lines; line < found->lines.lines + found->lines.count;
         line++) {
        const int rng = (int)pair_rng(line->pair);
        plot_series(p, SERIES_LINE, fill_generator_colour(rng), rng_names[rng]);
        add_times(p, &line->rows, s->objective);
    }
    const size_t last = found->span_count - 1;
    for (size_t i = 1; i <= last; i++) {
        const slice_line *quickest = found->spans[i].quickest;
        const double from = found->spans[i].from;
        /* Crossings lie too close together for each to have words. */
        const shown words =
            show("%s leads\nfrom about %s", rng_names[pair_rng(quickest->pair)], show_rough(from).text);
        plot_note(p, NOTE_CROSSING, from, crossover_seconds(&quickest->rows, from, s->objective),
                  i == last ? words.text : "");
    }
}

/* One device has a panel for each kernel, and several have one each. */
void fill_generators(const scope *s, plot *p) {
    const source_set devices = scope_drawn(scope_devices(s));
    if (!devices.count) return;
    const int precision = scope_choice(s, devices.at[0])->precision;
    const int common_kernel = fill_common_kernel(devices);
    for (size_t i = 0; i < devices.count; i++)
        for (int kernel = 0; kernel < KERNEL_COUNT; kernel++) {
            if (devices.count > 1 && kernel != common_kernel) continue;
            generator_spans found = crossover_generators(s, devices.at[i], kernel, precision);
            if (found.span_count) {
                char *name = fill_short_name(s, devices.at[i]);
                plot_panel(p, "%s, %s kernel", name, kernel_names[kernel]);
                free(name);
                add_generators_panel(s, p, &found);
                if (!p->subtitle) add_held_subtitle(s, p, devices, precision_names[precision], &found.lines);
            }
            slice_free(&found.lines);
        }
    p->title = text_format("Which generator is quickest at which size");
    p->value_axis = text_format("time for %s", words_objective(s->objective));
    p->reading = text_format("The lowest line is the quickest.");
    if (s->objective == OBJECTIVE_TOTAL)
        text_append(&p->reading,
                    " Small jobs favour a generator that seeds quickly, and large ones a generator "
                    "that counts quickly.");
}

static bool has_seeding(const row_list *rows) {
    for (size_t i = 0; i < rows->count; i++)
        if (rows->at[i]->setup.median > 0) return true;
    return false;
}

static void add_size_lines(const scope *s, plot *p, source_set devices, size_t place, const row_list *rows) {
    const bool alone = devices.count == 1;
    if (alone)
        plot_series(p, SERIES_LINE, COLOUR_BLUE, "counting");
    else
        fill_device_series(p, s, devices, place, SERIES_LINE);
    add_times(p, rows, OBJECTIVE_COUNT);
    plot_series(p, SERIES_DASHED, alone ? COLOUR_RED : fill_device_colour(place), alone ? "seeding" : "");
    for (size_t i = 0; i < rows->count; i += fill_stride(rows->count))
        if (rows->at[i]->setup.median > 0) fill_dot(p, (double)rows->at[i]->points, rows->at[i]->setup);
}

/* The lines by kernel and then device, for the first pair that was measured at several sizes. */
static slice size_lines(source_set devices) {
    slice lines = {0};
    for (int pair = 0; pair < PAIR_COUNT && !lines.example; pair++) {
        slice_free(&lines);
        for (int kernel = 0; kernel < KERNEL_COUNT; kernel++)
            for (size_t i = 0; i < devices.count; i++) slice_add(&lines, devices.at[i], kernel, pair);
        slice_cut(&lines, &by_job_size);
    }
    return lines;
}

void fill_size(const scope *s, plot *p) {
    const source_set devices = scope_drawn(scope_devices(s));
    slice lines = size_lines(devices);
    bool seeds = false;
    for (size_t i = 0; i < lines.count && lines.example; i++) {
        const slice_line *line = &lines.lines[i];
        const size_t place = i % devices.count;
        if (place == 0) plot_panel(p, "%s kernel", kernel_names[line->kernel]);
        add_size_lines(s, p, devices, place, &line->rows);
        if (has_seeding(&line->rows)) seeds = true;
    }
    if (lines.example) {
        p->title = text_format("%s by job size", seeds ? "Seeding and counting time" : "Time");
        add_held_subtitle(s, p, devices, pair_name(lines.lines[0].pair), &lines);
        if (seeds && devices.count > 1) text_append(&p->subtitle, "; seeding is dashed");
        p->value_axis = text_format("time");
        p->reading =
            text_format("%s", seeds ? "Where the dashed line is above the solid one, seeding the streams "
                                      "takes longer than counting."
                                    : "Where a line is flat, the job is too small to matter beside the "
                                      "cost of starting it.");
    }
    slice_free(&lines);
}

/* Goes on from a line's last row to `until` points, if that is further. */
static void add_extrapolation(plot *p, const row_list *rows, double delay_s, double until) {
    enum { STEPS = 12 }; /* enough for a smooth curve */
    const double last = (double)rows->at[rows->count - 1]->points;
    if (!(until > last)) return;
    plot_series(p, SERIES_GUIDE, COLOUR_GREY, "extrapolated");
    for (int step = 0; step <= STEPS; step++) {
        const double points = last * pow(until / last, (double)step / STEPS);
        plot_point(p, points, delay_s + crossover_seconds(rows, points, OBJECTIVE_TOTAL));
    }
}

static void mark_crossing(plot *p, const overtaking *o, double points) {
    if (!(points > o->least_points)) return;
    plot_note(p, NOTE_CROSSING, points, crossover_seconds(&o->cpu->rows, points, OBJECTIVE_TOTAL),
              show("about %s", show_rough(points).text).text);
}

static void add_overtaking_panel(plot *p, const overtaking *o) {
    const bool has_startup = o->startup_s > 0;
    plot_panel(p, "%s", "");
    plot_series(p, SERIES_LINE, COLOUR_BLACK, "CPU, tuned");
    add_times(p, &o->cpu->rows, OBJECTIVE_TOTAL);
    plot_series(p, SERIES_LINE, COLOUR_BLUE, show("GPU, %s", kernel_names[o->gpu->kernel]).text);
    add_times(p, &o->gpu->rows, OBJECTIVE_TOTAL);
    plot_series(p, SERIES_DASHED, COLOUR_BLUE, "GPU, with its start-up");
    for (size_t i = 0; i < o->gpu->rows.count && has_startup; i += fill_stride(o->gpu->rows.count)) {
        const row *r = o->gpu->rows.at[i];
        plot_point(p, (double)r->points, o->startup_s + best_time(r, OBJECTIVE_TOTAL).median);
    }
    const double until = PAST_CROSSING * fmax(o->warm_points, o->cold_points);
    add_extrapolation(p, &o->cpu->rows, 0, until);
    add_extrapolation(p, &o->gpu->rows, 0, until);
    if (has_startup) add_extrapolation(p, &o->gpu->rows, o->startup_s, until);
    mark_crossing(p, o, o->warm_points);
    if (has_startup) mark_crossing(p, o, o->cold_points);
}

/* Only for one GPU: several would each have another CPU. */
void fill_overtaking(const scope *s, plot *p) {
    if (s->gpus.count != 1) return;
    overtaking o = crossover_overtaking(s, s->gpus.at[0]);
    if (o.gpu) {
        add_overtaking_panel(p, &o);
        p->title = text_format("Where the GPU overtakes the CPU");
        add_held_subtitle(s, p, s->gpus, pair_name(o.gpu->pair), &o.lines);
        p->value_axis = text_format("time for the whole job");
        p->reading = text_format("The lowest line is the quickest.");
        if (o.startup_s > 0)
            text_append(&p->reading, " A program that runs one job and ends must also open the GPU, and so "
                                     "follows the dashed line.");
    }
    slice_free(&o.lines);
}

/* Equal jobs give equal estimates on any device, so each job is taken once. */
static row_list error_jobs(source_set devices) {
    row_list jobs = {0};
    for (size_t i = 0; i < devices.count; i++) {
        const row_list *ok = &devices.at[i]->sorted;
        for (size_t k = 0; k < ok->count; k++)
            if (!*ok->at[k]->experiment || text_has_word(ok->at[k]->experiment, "error"))
                row_list_add(&jobs, ok->at[k]);
    }
    row_list_keep_fastest(&jobs, row_order_job);
    return jobs;
}

static const row *largest_job(const source *device) {
    const row *largest = device->sorted.at[0];
    for (size_t i = 1; i < device->sorted.count; i++)
        if (device->sorted.at[i]->points > largest->points) largest = device->sorted.at[i];
    return largest;
}

/* `spread` is the standard deviation of one point or sample. */
static void add_error_band(plot *p, double spread, double least_points, double most_points) {
    const double ends[] = {least_points, most_points};
    plot_series(p, SERIES_BAND, COLOUR_PALE, "where 95% should lie");
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        const double standard_error = spread / sqrt(ends[i]);
        plot_dot(p, (dot){ends[i], standard_error, BAND_LOW_ERRORS * standard_error,
                          BAND_HIGH_ERRORS * standard_error});
    }
    plot_series(p, SERIES_GUIDE, COLOUR_BLACK, "standard error");
    for (size_t i = 0; i < COUNT_OF(ends); i++) plot_point(p, ends[i], spread / sqrt(ends[i]));
}

/* A sampler's true mean is unknown, so its largest job stands in for it. */
void fill_error(const scope *s, plot *p) {
    const source_set devices = scope_drawn(scope_devices(s));
    if (!devices.count) return;
    const bool is_pi = row_is_pi(s->model);
    const row *largest = largest_job(devices.at[0]);
    const double truth = is_pi ? PI : largest->estimate;
    const double spread = largest->std_error * sqrt((double)largest->points);

    const row_list all = error_jobs(devices);
    row_list jobs = {0};
    double least_points = NAN;
    double most_points = NAN;
    for (size_t i = 0; i < all.count; i++) {
        const double points = (double)all.at[i]->points;
        const bool too_large = !is_pi && LARGER_BY * points > (double)largest->points;
        if (too_large || all.at[i]->estimate == truth) continue;
        row_list_add(&jobs, all.at[i]);
        least_points = fmin(least_points, points);
        most_points = fmax(most_points, points);
    }
    if (most_points > least_points && spread > 0) {
        plot_panel(p, "%s", "");
        add_error_band(p, spread, least_points, most_points);
        plot_series(p, SERIES_OPEN_DOTS, COLOUR_BLUE, "one job");
        for (size_t i = 0; i < jobs.count; i += fill_stride(jobs.count))
            plot_point(p, (double)jobs.at[i]->points, fabs(jobs.at[i]->estimate - truth));
        p->title = text_format("How the error shrinks with the job's size");
        p->subtitle = text_format("%s", devices.at[0]->model);
        p->value_axis = text_format("distance from %s", is_pi ? "pi" : "the largest job's estimate");
        p->reading =
            text_format("One more correct digit takes 100 times as many %s, on any hardware.", p->unit);
    }
    free((void *)all.at);
    free((void *)jobs.at);
}
