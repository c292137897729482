/* Charts with a mark for each launch. */
#include "bench/report/fill.h"

#include "bench/report/launches.h"
#include "bench/report/words.h"
#include "bench/results/best.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum {
    MOST_CELLS_ON_SIDE = 48, /* smaller cells could not hold their dots */
    MOST_TICS_ON_SIDE = 12,
    MOST_SEARCHES = 12 /* six pairs, for two kernels or two cards */
};
#define SLOWEST_SEARCHED 2.0 /* times the recommended launch's time; slower ones would flatten the rest */

/* For one GPU, the launches of each generator; for several, each one's launches for one pair. */
typedef struct {
    source_set gpus;
    int kernel, pair;
    size_t count;
    launches maps[(int)MOST_DRAWN + (int)RNG_COUNT];
} launch_maps;

static launch_maps maps_of(const scope *s) {
    launch_maps all = {scope_drawn(s->gpus)};
    if (!all.gpus.count) return all;
    all.kernel = fill_common_kernel(all.gpus);
    all.pair = row_pair(scope_choice(s, all.gpus.at[0]));
    const bool alone = all.gpus.count == 1;
    all.count = alone ? RNG_COUNT : all.gpus.count;
    for (size_t i = 0; i < all.count; i++) {
        const int pair = alone ? pair_of((int)i, pair_precision(all.pair)) : all.pair;
        all.maps[i] = launches_of(s, all.gpus.at[alone ? 0 : i], all.kernel, pair);
    }
    return all;
}

static void maps_free(launch_maps *all) {
    for (size_t i = 0; i < all->count; i++) free((void *)all->maps[i].rows.at);
}

static void add_maps_subtitle(const scope *s, plot *p, const launch_maps *all, const char *more) {
    const char *what =
        all->gpus.count == 1 ? precision_names[pair_precision(all->pair)] : pair_name(all->pair);
    fill_subtitle(p, s, all->gpus, show("%s kernel, %s%s", kernel_names[all->kernel], what, more).text);
}

static int by_block(const row *a, const row *b) { return order_of(a->block, b->block); }
static int by_grid(const row *a, const row *b) { return order_of(a->grid, b->grid); }

/* A row for each value of one side of the map, thinned to fit, but never by the recommended launch's. */
static row_list heat_side(const launches *map, row_order order) {
    row_list values = {0};
    for (size_t i = 0; i < map->rows.count; i++) row_list_add(&values, map->rows.at[i]);
    row_list_keep_fastest(&values, order);
    const size_t step = divide_up(values.count, MOST_CELLS_ON_SIDE);
    row_list side = {0};
    for (size_t i = 0; i < values.count; i++)
        if (i % step == 0 || order(values.at[i], map->best) == 0) row_list_add(&side, values.at[i]);
    free((void *)values.at);
    return side;
}

typedef struct {
    const launches *map;
    row_list blocks, grids;
} heat_map;

typedef enum { CELL_COLOURS, PLATEAU_DOTS, RECOMMENDED_RING } heat_layer;

static void add_cell(plot *p, const launches *map, heat_layer layer, const row *r, double x, double y) {
    const double share = launches_share(map, r);
    if (layer == CELL_COLOURS) plot_dot(p, (dot){x, y, 100 * share, 100 * share});
    if (layer == PLATEAU_DOTS && share >= PLATEAU) plot_point(p, x, y);
    if (layer == RECOMMENDED_RING && r == map->best) plot_point(p, x, y);
}

/* Adds to the last series. */
static void add_layer(plot *p, const heat_map *heat, heat_layer layer) {
    for (size_t x = 0; x < heat->blocks.count; x++)
        for (size_t y = 0; y < heat->grids.count; y++) {
            const row key = {.block = heat->blocks.at[x]->block, .grid = heat->grids.at[y]->grid};
            const row_list cell = row_list_find(&heat->map->rows, &key, row_order_launch);
            if (cell.count) add_cell(p, heat->map, layer, cell.at[0], (double)x, (double)y);
        }
}

static void add_heat_tics(plot *p, const heat_map *heat) {
    for (size_t x = 0; x < heat->blocks.count; x += divide_up(heat->blocks.count, MOST_TICS_ON_SIDE))
        plot_note(p, NOTE_X_TIC, (double)x, 0, show("%" PRIu64, heat->blocks.at[x]->block).text);
    for (size_t y = 0; y < heat->grids.count; y += divide_up(heat->grids.count, MOST_TICS_ON_SIDE))
        plot_note(p, NOTE_Y_TIC, 0, (double)y, show("%" PRIu64, heat->grids.at[y]->grid).text);
}

/* Returns whether the panel has cells that were not measured. */
static bool add_heat_panel(plot *p, const launches *map, const char *name) {
    const heat_map heat = {map, heat_side(map, by_block), heat_side(map, by_grid)};
    /* A sweep whose grid follows its block is a diagonal, not a map. */
    const bool is_map = heat.blocks.count > 1 && heat.grids.count > 1 &&
                        map->rows.count > max_u64(heat.blocks.count, heat.grids.count) + 1;
    if (is_map) {
        plot_panel(p, "%s, %s", name, launches_describe(map).text)->own_scale = true;
        plot_series(p, SERIES_CELLS, COLOUR_BLACK, "");
        add_layer(p, &heat, CELL_COLOURS);
        plot_series(p, SERIES_DOTS, COLOUR_BLACK, "within 1% of the best");
        add_layer(p, &heat, PLATEAU_DOTS);
        plot_series(p, SERIES_RINGS, COLOUR_BLACK, "recommended");
        add_layer(p, &heat, RECOMMENDED_RING);
        add_heat_tics(p, &heat);
    }
    free((void *)heat.blocks.at);
    free((void *)heat.grids.at);
    return is_map && map->rows.count < heat.blocks.count * heat.grids.count;
}

static void say_other_size(const scope *s, plot *p, const launch_maps *all) {
    const row *choice = scope_choice(s, all->gpus.at[0]);
    const launches *map = &all->maps[all->gpus.count == 1 ? (size_t)choice->rng : 0];
    if (!map->best || !text_has_word(map->best->experiment, "block") || map->best->points == choice->points)
        return;
    text_append(&p->reading, " The advice above is for %s, so its launch may not be the ringed one.",
                words_job_size(choice).text);
}

void fill_heat(const scope *s, plot *p) {
    launch_maps all = maps_of(s);
    bool has_gaps = false;
    for (size_t i = 0; i < all.count; i++) {
        if (!all.maps[i].best) continue;
        char *name =
            all.gpus.count == 1 ? text_format("%s", rng_names[i]) : fill_short_name(s, all.gpus.at[i]);
        has_gaps |= add_heat_panel(p, &all.maps[i], name);
        free(name);
    }
    if (p->panel_count) {
        p->title = text_format("Speed of each launch, by %s", words_objective(s->objective));
        add_maps_subtitle(s, p, &all, "");
        p->value_axis = text_format("%% of the panel's best speed");
        p->reading = text_format(
            "Brighter is faster. Where the lower left is dark, there are too few threads to fill the card.");
        if (s->objective == OBJECTIVE_TOTAL && fill_seeding_matters(all.gpus.at[0], all.kernel))
            text_append(&p->reading,
                        " Where the upper right is dark, seeding so many threads takes too long.");
        if (has_gaps) text_append(&p->reading, " A white cell was not measured.");
        say_other_size(s, p, &all);
    }
    maps_free(&all);
}

void fill_occupancy(const scope *s, plot *p) {
    enum { FEWEST_LAUNCHES = 4 }; /* that could show a knee */
    launch_maps all = maps_of(s);
    if (!all.count) return;
    const double factor = fill_rate_axis(p, all.gpus, OBJECTIVE_COUNT);
    plot_panel(p, "%s", "");
    for (size_t i = 0; i < all.count; i++) {
        const row_list *rows = &all.maps[i].rows;
        if (rows->count < FEWEST_LAUNCHES) continue;
        if (all.gpus.count == 1)
            plot_series(p, SERIES_OPEN_DOTS, fill_generator_colour((int)i), rng_names[i]);
        else
            fill_device_series(p, s, all.gpus, i, SERIES_OPEN_DOTS);
        for (size_t k = 0; k < rows->count; k += fill_stride(rows->count))
            plot_point(p, 100 * rows->at[k]->occupancy, rows->at[k]->points_per_s / factor);
    }
    p->title = text_format("Counting speed by occupancy");
    add_maps_subtitle(s, p, &all, "");
    p->reading =
        text_format("Each mark is a launch. Once the marks level off, more warps add little, so full "
                    "occupancy is no goal in itself.");
    maps_free(&all);
}

/* The time that the launch would take for the whole of the recommended row's job. */
static double scaled_up_s(const row *r, const row *best, objective_id objective) {
    const double missing_share = (double)best->points / (double)r->points - 1;
    return best_time(r, objective).median + missing_share * r->time.median;
}

static void add_searched(plot *p, const row_list *search, objective_id objective, bool whole_jobs) {
    const row *best = search->at[search->count - 1];
    for (size_t i = 0; i < search->count; i += fill_stride(search->count)) {
        const row *r = search->at[i];
        const double seconds = scaled_up_s(r, best, objective);
        const bool shown_here = (r->points == best->points) == whole_jobs;
        if (shown_here && seconds <= SLOWEST_SEARCHED * best_time(best, objective).median)
            plot_point(p, (double)row_streams(r), 1e3 * seconds);
    }
}

/* A search's rows end with its recommendation. */
static void add_search_panel(const scope *s, plot *p, const source *gpu, const row_list *search) {
    const row *best = search->at[search->count - 1];
    char *name = s->gpus.count > 1 ? fill_short_name(s, gpu) : text_format("%s", kernel_names[best->kernel]);
    plot_panel(p, "%s, %s, %s", name, pair_name(row_pair(best)), words_job_size(best).text)->own_scale = true;
    free(name);
    plot_series(p, SERIES_OPEN_DOTS, COLOUR_SKY, "scaled up from a shorter job");
    add_searched(p, search, s->objective, false);
    plot_series(p, SERIES_DOTS, COLOUR_BLUE, "ran the full job");
    add_searched(p, search, s->objective, true);
    plot_series(p, SERIES_RINGS, COLOUR_BLACK, "recommended");
    const double best_ms = 1e3 * best_time(best, s->objective).median;
    plot_point(p, (double)row_streams(best), best_ms);
    plot_note(p, NOTE_UNDER, (double)row_streams(best), best_ms,
              show("use %s", words_launch_briefly(best).text).text);
}

static void add_searches(const scope *s, plot *p, const source *gpu, const row_list *rows) {
    row_list search = {0};
    for (size_t i = 0; i < rows->count && p->panel_count < MOST_SEARCHES; i++) {
        const row *r = rows->at[i];
        if (!text_has_word(r->experiment, EXPERIMENT_SEARCH)) continue;
        row_list_add(&search, r);
        if (!text_has_word(r->experiment, EXPERIMENT_BEST)) continue;
        add_search_panel(s, p, gpu, &search);
        search.count = 0;
    }
    free((void *)search.at);
}

void fill_search(const scope *s, plot *p) {
    const source_set gpus = scope_drawn(s->gpus);
    for (size_t i = 0; i < gpus.count; i++)
        for (int kernel = 0; kernel < KERNEL_COUNT; kernel++)
            for (int pair = 0; pair < PAIR_COUNT; pair++)
                add_searches(s, p, gpus.at[i], &gpus.at[i]->ok[kernel][pair]);
    if (!p->panel_count) return;
    p->title = text_format("The launches that pibench tune tried");
    fill_subtitle(p, s, gpus, "");
    p->value_axis = text_format("ms for %s", words_objective(s->objective));
    p->reading =
        text_format("Lower is quicker, and each panel has its own scale. Launches that take over twice "
                    "as long as the recommended one are left out.");
}
