/* Charts of the rate against one quantity. */
#include "bench/report/fill.h"

#include "bench/compare/wording.h"
#include "bench/report/slice.h"
#include "bench/report/words.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { WARP_THREADS = 32 };

/* Adds what the reader should notice on a panel of one device. `top` is its line with the highest rate. */
typedef void panel_marker(plot *p, const slice_line *top, double factor);

typedef struct {
    const char *title, *reading;
    slice_rule rule;
    objective_id objective;
    bool perfect_scaling; /* each line gets a guide */
    panel_marker *mark;   /* or NULL */
    bool whole_warps;     /* the lines join only blocks of whole warps, and the others stand apart */
} line_chart;

/* For one device, a panel is a kernel and a precision, and its lines are the generators. For several, a panel
 * is a generator and a precision, and its lines are the devices. */
static slice ask_for_lines(source_set devices) {
    slice lines = {0};
    for (size_t k = 0; k < KERNEL_COUNT; k++) {
        const int kernel = (int)advice_order[k];
        if (devices.count > 1 && kernel != fill_common_kernel(devices)) continue;
        for (int precision = 0; precision < PRECISION_COUNT; precision++)
            for (int rng = 0; rng < RNG_COUNT; rng++)
                for (size_t i = 0; i < devices.count; i++)
                    slice_add(&lines, devices.at[i], kernel, pair_of(rng, precision));
    }
    return lines;
}

static bool ends_in_part_of_warp(const row *r) { return r->block % WARP_THREADS != 0; }

static void add_dots(plot *p, const line_chart *c, const row_list *rows, double factor) {
    for (size_t i = 0; i < rows->count; i += fill_stride(rows->count))
        fill_dot(p, slice_quantity(rows->at[i], c->rule.along), fill_rate(rows->at[i], c->objective, factor));
}

/* Fills the series that was just started for the line. */
static void add_line(plot *p, const line_chart *c, const row_list *rows, double factor) {
    row_list whole = {0};
    row_list broken = {0};
    for (size_t i = 0; i < rows->count; i++)
        row_list_add(ends_in_part_of_warp(rows->at[i]) ? &broken : &whole, rows->at[i]);
    if (c->whole_warps && whole.count > 1) {
        add_dots(p, c, &whole, factor);
        plot_series(p, SERIES_CROSSES, p->series[p->series_count - 1].colour, "");
        add_dots(p, c, &broken, factor);
    } else {
        add_dots(p, c, rows, factor);
    }
    free((void *)whole.at);
    free((void *)broken.at);
}

/* The rate that the last row would have, had it grown in step with the quantity since the first. */
static double perfect_rate(const row_list *rows, quantity along) {
    const row *first = rows->at[0];
    const row *last = rows->at[rows->count - 1];
    return first->points_per_s * slice_quantity(last, along) / slice_quantity(first, along);
}

static void add_guide(plot *p, const row_list *rows, quantity along, double factor) {
    plot_series(p, SERIES_GUIDE, COLOUR_GREY, "perfect scaling");
    plot_point(p, slice_quantity(rows->at[0], along), rows->at[0]->points_per_s / factor);
    plot_point(p, slice_quantity(rows->at[rows->count - 1], along), perfect_rate(rows, along) / factor);
}

static double last_rate(const slice_line *line) { return line->rows.at[line->rows.count - 1]->points_per_s; }

static void mark_efficiency(plot *p, const slice_line *top, quantity along, double factor) {
    const row *last = top->rows.at[top->rows.count - 1];
    const double percent = 100 * last->points_per_s / perfect_rate(&top->rows, along);
    plot_note(p, NOTE_UNDER, slice_quantity(last, along), last->points_per_s / factor,
              show("%.0f%%", percent).text);
}

static void add_panel(const scope *s, plot *p, const line_chart *c, source_set devices,
                      const slice_line *lines, size_t count, double factor) {
    if (devices.count == 1)
        plot_panel(p, "%s kernel, %s", kernel_names[lines->kernel],
                   precision_names[pair_precision(lines->pair)]);
    else
        plot_panel(p, "%s kernel, %s", kernel_names[lines->kernel], pair_name(lines->pair));
    const slice_line *top = NULL;
    for (size_t i = 0; i < count; i++) {
        const slice_line *line = &lines[i];
        if (!line->rows.count) continue;
        const int rng = (int)pair_rng(line->pair);
        if (devices.count == 1)
            plot_series(p, SERIES_LINE, fill_generator_colour(rng), rng_names[rng]);
        else
            fill_device_series(p, s, devices, i, SERIES_LINE);
        add_line(p, c, &line->rows, factor);
        if (!top || last_rate(line) > last_rate(top)) top = line;
    }
    for (size_t i = 0; i < count && c->perfect_scaling; i++)
        if (lines[i].rows.count) add_guide(p, &lines[i].rows, c->rule.along, factor);
    if (top && c->perfect_scaling) mark_efficiency(p, top, c->rule.along, factor);
    if (top && c->mark && devices.count == 1) c->mark(p, top, factor);
}

static void fill_line_chart(const scope *s, plot *p, const line_chart *c, source_set all_devices) {
    const source_set devices = scope_drawn(all_devices);
    if (!devices.count) return;
    slice lines = ask_for_lines(devices);
    slice_cut(&lines, &c->rule);
    if (lines.example) {
        const double factor = fill_rate_axis(p, devices, c->objective);
        const size_t in_panel = devices.count == 1 ? RNG_COUNT : devices.count;
        for (size_t i = 0; i < lines.count; i += in_panel)
            add_panel(s, p, c, devices, lines.lines + i, in_panel, factor);
        char *held = slice_describe(&lines);
        fill_subtitle(p, s, devices, held);
        free(held);
        p->title = text_format("%s", c->title);
        p->reading = text_format("%s", c->reading);
    }
    slice_free(&lines);
}

/* On one panel, names the blocks that end in a part of a warp, if there are few enough to read. */
static void mark_broken_warps(plot *p, const slice_line *top, double factor) {
    enum { MOST_NAMED = 6 };
    if (p->note_count) return;
    row_list broken = {0};
    for (size_t i = 0; i < top->rows.count; i++)
        if (ends_in_part_of_warp(top->rows.at[i])) row_list_add(&broken, top->rows.at[i]);
    for (size_t i = 0; i < broken.count && broken.count <= MOST_NAMED; i++)
        plot_note(p, NOTE_UNDER, (double)broken.at[i]->block, broken.at[i]->points_per_s / factor,
                  show("%" PRIu64, broken.at[i]->block).text);
    free((void *)broken.at);
}

static bool has_broken_warps(const source *gpu) {
    for (size_t i = 0; i < gpu->sorted.count; i++) {
        const row *r = gpu->sorted.at[i];
        if (text_has_word(r->experiment, "warps") && ends_in_part_of_warp(r)) return true;
    }
    return false;
}

/* Whether a preset's block of whole warps gave some multiprocessors more blocks than others. */
static bool has_uneven_grids(const source *gpu) {
    for (size_t i = 0; i < gpu->sorted.count; i++) {
        const row *r = gpu->sorted.at[i];
        const bool drawn_on_line = text_has_word(r->experiment, "warps") && !ends_in_part_of_warp(r);
        const bool count_known = r->multiprocessors != UNKNOWN && r->multiprocessors > 0;
        if (drawn_on_line && count_known && r->grid % r->multiprocessors != 0) return true;
    }
    return false;
}

static bool has_crosses(const plot *p) {
    for (size_t i = 0; i < p->series_count; i++)
        if (p->series[i].style == SERIES_CROSSES) return true;
    return false;
}

void fill_block(const scope *s, plot *p) {
    static const slice_rule by_warps = {{"warps", "block"}, BY_BLOCK, {HOLD(POINTS) | HOLD(DEFAULT_GRID)}};
    line_chart block = {"Counting speed by block size",
                        "Higher is faster. Where a line is flat, any of those block sizes will do.",
                        {{"warps", "block"},
                         BY_BLOCK,
                         {HOLD(POINTS) | HOLD(DEFAULT_GRID), HOLD(POINTS) | HOLD(STREAMS),
                          HOLD(POINTS) | HOLD(GRID), HOLD(POINTS_PER_THREAD) | HOLD(GRID)}},
                        OBJECTIVE_COUNT,
                        .mark = mark_broken_warps,
                        .whole_warps = true};
    /* A short preset breaks warps with one generator only, which teaches more than flat lines for all. */
    if (s->gpus.count == 1 && has_broken_warps(s->gpus.at[0])) block.rule = by_warps;
    fill_line_chart(s, p, &block, s->gpus);
    plot_finish(p);
    if (!has_crosses(p)) return;
    text_append(&p->subtitle, "; crosses are not multiples of 32");
    text_append(&p->reading,
                " A block that is not a multiple of 32 threads ends in a warp that is partly empty, "
                "and yet costs as much as a full one.");
    if (has_uneven_grids(s->gpus.at[0]))
        text_append(&p->reading,
                    " A line dips a little where the blocks do not divide evenly among the multiprocessors.");
}

/* Several cards' counts lie too close together for each to have a label, so the subtitle gives them. */
static void mark_multiprocessors(plot *p, source_set gpus) {
    if (!p->series_count) return;
    text_list counts = {0};
    for (size_t i = 0; i < gpus.count; i++) {
        const uint64_t count = gpus.at[i]->sorted.at[0]->multiprocessors;
        if (count == UNKNOWN) continue;
        words_add_once(&counts, show_count(count).text);
        const shown label = gpus.count == 1 ? show_many(count, "multiprocessor") : show("%s", "");
        plot_note_everywhere(p, NOTE_UPRIGHT, (double)count, 0, label.text);
    }
    if (gpus.count > 1 && counts.count) {
        char *joined = wording_join(&counts);
        text_append(&p->subtitle, "; dashed at %s multiprocessors", joined);
        free(joined);
    }
    text_list_free(&counts);
}

void fill_grid(const scope *s, plot *p) {
    const line_chart grid = {
        "Speed by the number of blocks",
        "Higher is faster. It takes a block for each multiprocessor to use them all, and small blocks take several.",
        {{"grid"}, BY_GRID, {HOLD(POINTS) | HOLD(BLOCK), HOLD(POINTS_PER_THREAD) | HOLD(BLOCK)}},
        s->objective};
    fill_line_chart(s, p, &grid, s->gpus);
    mark_multiprocessors(p, scope_drawn(s->gpus));
    if (p->reading && s->objective == OBJECTIVE_TOTAL &&
        fill_seeding_matters(s->gpus.at[0], fill_common_kernel(s->gpus)))
        text_append(&p->reading,
                    " Where a line falls again, the extra threads cost more to seed than they save.");
}

static void mark_first_dip(plot *p, const row_list *rows, double factor) {
    for (size_t i = 1; i < rows->count; i++) {
        const row *r = rows->at[i];
        const bool in_second_round = r->grid > r->multiprocessors && r->grid < 2 * r->multiprocessors;
        if (!in_second_round || r->points_per_s >= rows->at[i - 1]->points_per_s) continue;
        const uint64_t busy = r->grid - r->multiprocessors;
        char *text = text_format("%" PRIu64 " blocks: %s\n%s a second block, and\nthe other %" PRIu64 " wait",
                                 r->grid, show_many(busy, "multiprocessor").text, busy == 1 ? "gets" : "get",
                                 r->multiprocessors - busy);
        plot_note(p, NOTE_POINT, slice_quantity(r, BY_BLOCKS_PER_MULTIPROCESSOR), r->points_per_s / factor,
                  text);
        free(text);
        return;
    }
}

static void mark_waves(plot *p, const slice_line *top, double factor) {
    enum { MOST_WAVES_MARKED = 2 };
    if (p->note_count) return; /* one panel is enough */
    mark_first_dip(p, &top->rows, factor);
    const row *last = top->rows.at[top->rows.count - 1];
    const double blocks_in_wave = round(slice_quantity(last, BY_BLOCKS_PER_MULTIPROCESSOR) / last->waves);
    for (uint64_t waves = 1; waves <= MOST_WAVES_MARKED && (double)waves <= last->waves; waves++) {
        const double blocks = (double)waves * blocks_in_wave;
        plot_note(p, NOTE_X_TIC, blocks, 0, show("%.0f (%s)", blocks, show_many(waves, "wave").text).text);
    }
}

/* The dips show only where the grids lie closer together than the multiprocessors' count. */
static bool shows_dips(const plot *p) {
    enum { FEWEST_PLACES_IN_TOOTH = 2 };
    for (size_t i = 0; i < p->series_count; i++) {
        const series *line = &p->series[i];
        const double teeth = line->dots[line->count - 1].x;
        if (teeth > 1 && (double)line->count >= FEWEST_PLACES_IN_TOOTH * teeth) return true;
    }
    return false;
}

void fill_waves(const scope *s, plot *p) {
    static const line_chart waves = {
        "Why the grid should be a multiple of the multiprocessors",
        "The job ends when the busiest multiprocessor does. Just past each whole number, a few of them have one "
        "block more than the rest, which wait. The dips grow shallower as that one block matters less.",
        {{"waves"}, BY_BLOCKS_PER_MULTIPROCESSOR, {HOLD(POINTS) | HOLD(BLOCK)}},
        OBJECTIVE_COUNT,
        .mark = mark_waves};
    fill_line_chart(s, p, &waves, s->gpus);
    plot_finish(p);
    if (!shows_dips(p)) plot_free(p);
}

void fill_points(const scope *s, plot *p) {
    static const line_chart points = {
        "Counting speed by the work in each thread",
        "On the left, starting the threads costs more than their work. Give each enough to reach the flat part.",
        {{"points"}, BY_POINTS_PER_THREAD, {HOLD(GRID) | HOLD(BLOCK)}},
        OBJECTIVE_COUNT};
    fill_line_chart(s, p, &points, s->gpus);
}

void fill_streams(const scope *s, plot *p) {
    static const line_chart streams = {
        "CPU speed by the number of streams",
        "Too few streams leave cores and vector lanes idle. Too many are slow too, since each must be seeded.",
        {{"streams"}, BY_STREAMS, {HOLD(POINTS), HOLD(POINTS_PER_THREAD)}},
        OBJECTIVE_COUNT};
    if (!s->gpus.count) fill_line_chart(s, p, &streams, s->cpus);
}

void fill_stream_points(const scope *s, plot *p) {
    static const line_chart stream_points = {"CPU speed by the work in each stream",
                                             "On the left, seeding a stream costs more than its work.",
                                             {{"points"}, BY_POINTS_PER_THREAD, {HOLD(STREAMS)}},
                                             OBJECTIVE_COUNT};
    if (!s->gpus.count) fill_line_chart(s, p, &stream_points, s->cpus);
}

#define SCALING_READING                                                                                      \
    "The dotted lines are perfect scaling. Each label is the share of it that the fastest line reaches."

void fill_threads(const scope *s, plot *p) {
    static const line_chart threads = {"CPU speed by the number of threads",
                                       SCALING_READING,
                                       {{"threads"}, BY_THREADS, {HOLD(POINTS) | HOLD(STREAMS)}},
                                       OBJECTIVE_COUNT,
                                       .perfect_scaling = true};
    /* Where cards are compared, their hosts are beside the point. */
    if (s->gpus.count <= 1) fill_line_chart(s, p, &threads, s->cpus);
}

/* Ranks run on GPUs or on CPUs, and one file may hold both. */
static void fill_rank_chart(const scope *s, plot *p, const line_chart *c) {
    fill_line_chart(s, p, c, s->gpus);
    if (!p->series_count) fill_line_chart(s, p, c, s->cpus);
}

void fill_strong(const scope *s, plot *p) {
    static const line_chart strong = {"Strong scaling: one job over more ranks",
                                      SCALING_READING,
                                      {{"strong"}, BY_RANKS, {HOLD(POINTS)}},
                                      OBJECTIVE_COUNT,
                                      .perfect_scaling = true};
    fill_rank_chart(s, p, &strong);
}

void fill_weak(const scope *s, plot *p) {
    static const line_chart weak = {"Weak scaling: the job grows with the ranks",
                                    SCALING_READING,
                                    {{"weak"}, BY_RANKS, {HOLD(POINTS_PER_RANK)}},
                                    OBJECTIVE_COUNT,
                                    .perfect_scaling = true};
    fill_rank_chart(s, p, &weak);
}
