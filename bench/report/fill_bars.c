/* Charts with a row for each kernel or generator. */
#include "bench/report/fill.h"

#include "bench/report/words.h"
#include "bench/results/best.h"

#include <stdlib.h>

enum { MOST_SAMPLERS_DRAWN = 16 }; /* about two screens; the table has all */

/* What the bars turned out to hold, for the reading. */
typedef struct {
    double factor;
    bool has_naive, has_tuned_double;
} bars_drawn;

static void add_bar(const scope *s, plot *p, const source *device, const row *r, const char *math,
                    bars_drawn *drawn) {
    char *name = fill_short_name(s, device);
    text_append(&name, " %s%s", kernel_names[r->kernel], math);
    const double y = plot_row(p, NOTE_ROW, name);
    const interval rate = fill_rate(r, OBJECTIVE_COUNT, drawn->factor);
    plot_series(p, SERIES_BARS, fill_kernel_colour(r->kernel, device->gpu), "");
    fill_row_dot(p, y, rate, show_figure(rate.median).text);
    free(name);
    if (r->kernel == KERNEL_NAIVE) drawn->has_naive = true;
    if (r->kernel == KERNEL_TUNED && r->precision == PRECISION_DOUBLE) drawn->has_tuned_double = true;
}

static void add_kernel_bars(const scope *s, plot *p, const source *device, int kernel, int pair,
                            bars_drawn *drawn) {
    const row *best = best_of(&device->ok[kernel][pair]);
    if (best) add_bar(s, p, device, best, "", drawn);
    const source *fast = scope_with_math(s, device, "fast");
    const row *best_fast = fast ? best_of(&fast->ok[kernel][pair]) : NULL;
    if (best_fast && kernel == KERNEL_TUNED) add_bar(s, p, device, best_fast, ", fast math", drawn);
}

static bool has_pair(source_set devices, int pair) {
    for (size_t i = 0; i < devices.count; i++)
        for (int kernel = 0; kernel < KERNEL_COUNT; kernel++)
            if (devices.at[i]->ok[kernel][pair].count) return true;
    return false;
}

/* Pi's tuned kernel decides most double points in float, so beside another card it would hide slow double. */
static bool flatters_double(const scope *s, const source *device, int kernel, int pair) {
    const bool tuned_double = kernel == KERNEL_TUNED && pair_precision(pair) == PRECISION_DOUBLE;
    return tuned_double && row_is_pi(s->model) && device->ok[KERNEL_CURAND][pair].count > 0;
}

/* One device shows all its kernels, after the CPU beside it. Several show only the two that matter most. */
static void add_pair_bars(const scope *s, plot *p, source_set devices, int pair, bars_drawn *drawn) {
    if (!has_pair(devices, pair)) return;
    plot_row(p, NOTE_GROUP, rng_names[pair_rng(pair)]);
    const source *cpu = s->gpus.count == 1 ? scope_cpu_beside(s, s->gpus.at[0]) : NULL;
    if (cpu) add_kernel_bars(s, p, cpu, KERNEL_TUNED, pair, drawn);
    for (int kernel = 0; kernel < KERNEL_COUNT; kernel++)
        for (size_t i = 0; i < devices.count; i++) {
            const source *device = devices.at[i];
            const bool matters = kernel == KERNEL_TUNED || kernel == source_lead_kernel(device);
            const bool compares_well = matters && !flatters_double(s, device, kernel, pair);
            if (devices.count == 1 || compares_well) add_kernel_bars(s, p, device, kernel, pair, drawn);
        }
}

void fill_bars(const scope *s, plot *p) {
    const source_set devices = scope_drawn(scope_devices(s));
    if (!devices.count) return;
    bars_drawn drawn = {fill_rate_axis(p, devices, OBJECTIVE_COUNT)};
    for (int precision = 0; precision < PRECISION_COUNT; precision++) {
        plot_panel(p, "%s", precision_names[precision]);
        for (int rng = 0; rng < RNG_COUNT; rng++)
            add_pair_bars(s, p, devices, pair_of(rng, precision), &drawn);
    }
    if (p->series_count < 2) { /* one bar is one number, which the answer gives */
        plot_free(p);
        return;
    }
    p->title = text_format("Counting speed by generator and kernel");
    const bool screened = drawn.has_tuned_double && row_is_pi(s->model);
    fill_subtitle(p, s, devices, screened ? "tuned decides most double points in float" : "");
    p->reading = text_format("Longer is faster. Each bar is the fastest of the launches that were measured.");
    if (drawn.has_naive) text_append(&p->reading, " The naive kernel's time includes its seeding.");
    if (screened)
        text_append(&p->reading,
                    " In double, the tuned bars say little about double arithmetic, because that "
                    "kernel decides most points in float.");
}

/* The first step of a ladder sets the speed that the others are measured by. */
static void add_step(plot *p, const char *name, const row *r, double factor, double *first_rate) {
    if (!r) return;
    const interval rate = fill_rate(r, OBJECTIVE_TOTAL, factor);
    if (*first_rate == 0) *first_rate = rate.median;
    char *full_name = text_format("%s %s", row_is_gpu(r) ? "GPU" : "CPU", name);
    const double y = plot_row(p, NOTE_ROW, full_name);
    plot_series(p, SERIES_SPOTS, fill_kernel_colour(r->kernel, row_is_gpu(r)), "");
    fill_row_dot(p, y, rate, show_ratio(rate.median / *first_rate).text);
    free(full_name);
}

static const row *default_launch(const row_list *rows, uint64_t points) {
    for (size_t i = 0; i < rows->count; i++) {
        const row *r = rows->at[i];
        const bool is_default =
            r->block == DEFAULT_BLOCK && r->grid == job_default_grid(points, DEFAULT_BLOCK);
        if (r->points == points && is_default) return r;
    }
    return NULL;
}

/* The curand kernel has two steps, since its launch decides how long it seeds. */
static void add_steps(plot *p, const source *device, int pair, double factor, double *first_rate) {
    for (int kernel = 0; kernel < KERNEL_COUNT; kernel++) {
        const row_list *rows = &device->ok[kernel][pair];
        const row *best = best_for(rows, best_points(rows), OBJECTIVE_TOTAL);
        if (!best) continue;
        const row *usual = kernel == KERNEL_CURAND ? default_launch(rows, best->points) : NULL;
        if (usual && row_order_launch(usual, best) != 0)
            add_step(p, show("curand, %s", words_launch_briefly(usual).text).text, usual, factor, first_rate);
        const shown launch = device->gpu ? words_launch_briefly(best) : words_launch(best);
        add_step(p, show("%s, %s", kernel_names[kernel], launch.text).text, best, factor, first_rate);
    }
}

void fill_ladder(const scope *s, plot *p) {
    const source_set devices = scope_devices(s);
    if (devices.count != 1) return;
    const source *device = devices.at[0];
    const source *cpu = device->gpu ? scope_cpu_beside(s, device) : NULL;
    const int pair = row_pair(scope_choice(s, device));
    const double factor = fill_rate_axis(p, devices, OBJECTIVE_TOTAL);
    double first_rate = 0;
    const panel *steps = plot_panel(p, "%s", "");
    if (cpu) add_steps(p, cpu, pair, factor, &first_rate);
    add_steps(p, device, pair, factor, &first_rate);
    if (steps->rows < 3) { /* two steps are one number, which the answer gives */
        plot_free(p);
        return;
    }
    p->title = text_format("From the plainest kernel to the most tuned");
    fill_subtitle(p, s, devices, pair_name(pair));
    p->reading = text_format("Each label says how many times as fast that step is as the first, seeding "
                             "included. The axis is logarithmic.");
}

static void add_sampler_bars(const scope *s, plot *p, const source *device) {
    const row *choice = scope_choice(s, device);
    char *heading = words_sampler(choice);
    if (scope_devices(s).count > 1) text_append(&heading, " on %s", scope_name(s, device));
    plot_row(p, NOTE_GROUP, heading);
    free(heading);
    for (int rng = 0; rng < RNG_COUNT; rng++) {
        const row_list *rows = &device->ok[choice->kernel][pair_of(rng, choice->precision)];
        const row *r = best_for(rows, choice->points, s->objective);
        if (!r) continue;
        const double seconds = best_time(r, s->objective).median;
        const double percent = 100 * best_time(choice, s->objective).median / seconds;
        const double y = plot_row(p, NOTE_ROW, rng_names[rng]);
        plot_series(p, SERIES_BARS, fill_generator_colour(rng), "");
        fill_row_dot(p, y, (interval){percent}, show_seconds(seconds).text);
    }
}

void fill_samplers(const scope *s, plot *p) {
    const source *drawn[MOST_SAMPLERS_DRAWN];
    size_t count = 0;
    for (size_t i = 0; i < s->samplers.count && count < MOST_SAMPLERS_DRAWN; i++) {
        const source *device = s->samplers.at[i];
        if (!scope_is_other_sampler(s, device) || device->gpu != (s->gpus.count > 0)) continue;
        drawn[count] = device;
        count++;
    }
    const size_t in_first_panel = (count + 1) / 2;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || i == in_first_panel) plot_panel(p, "%s", "");
        add_sampler_bars(s, p, drawn[i]);
    }
    if (!count) return;
    p->title = text_format("The generators' speed in each sampler");
    if (scope_devices(s).count == 1) p->subtitle = scope_full_name(s, drawn[0]);
    p->value_axis = text_format("%% of the recommended generator's speed");
    p->reading = text_format("Longer is faster, and each label is the time for %s, with the kernel and "
                             "precision that the table gives.",
                             words_objective(s->objective));
}
