#include "bench/report/slice.h"

#include "bench/report/words.h"

#include <math.h>
#include <stdlib.h>

/* Lines of this many places show a shape, so no later hold is preferred for being longer. */
enum { ENOUGH_PLACES = 5 };

static double known_count(uint64_t count) { return count == UNKNOWN ? 0 : (double)count; }

double slice_quantity(const row *r, quantity q) {
    switch (q) {
    case BY_POINTS: return (double)r->points;
    case BY_POINTS_PER_THREAD: return (double)r->points_per_thread;
    case BY_POINTS_PER_RANK: return (double)r->points / fmax(known_count(r->ranks), 1);
    case BY_DEFAULT_GRID: return r->grid == job_default_grid(r->points, r->block) ? 1 : 0;
    case BY_GRID: return (double)r->grid;
    case BY_BLOCK: return (double)r->block;
    case BY_STREAMS: return (double)row_streams(r);
    case BY_THREADS: return known_count(r->threads);
    case BY_RANKS: return known_count(r->ranks);
    default: return known_count(r->multiprocessors) ? (double)r->grid / (double)r->multiprocessors : 0;
    }
}

void slice_add(slice *s, const source *device, int kernel, int pair) {
    s->lines = grow(s->lines, s->count, sizeof *s->lines);
    s->lines[s->count] = (slice_line){device, kernel, pair};
    s->count++;
}

void slice_free(slice *s) {
    for (size_t i = 0; i < s->count; i++) free((void *)s->lines[i].rows.at);
    free(s->lines);
    *s = (slice){0};
}

static bool holds(unsigned held, quantity q) { return held & (1u << q); }

/* One way to cut: what is held, and what varies. */
typedef struct {
    unsigned held;
    quantity along;
} cut;

/* What entries are sorted by, from the first key to the last. Equal held values make one choice. Within it,
 * equal keys before KEY_PLACE and an equal instruction set make one run, which could be drawn as a line. */
enum { KEY_HELD, KEY_LINE = KEY_HELD + MOST_HELD, KEY_THREADS, KEY_RANKS, KEY_PLACE, KEY_TIME, KEY_COUNT };

/* A row that may take part. Its keys are worked out once, since a file may have a million rows. */
typedef struct {
    const row *row;
    double keys[KEY_COUNT];
} entry;

static entry entry_of(const row *r, size_t line, const cut *c) {
    entry e = {r};
    size_t held = 0;
    for (quantity q = 0; q < QUANTITY_COUNT && held < MOST_HELD; q++) {
        if (!holds(c->held, q)) continue;
        e.keys[KEY_HELD + held] = slice_quantity(r, q);
        held++;
    }
    e.keys[KEY_LINE] = (double)line;
    if (c->along != BY_THREADS) e.keys[KEY_THREADS] = slice_quantity(r, BY_THREADS);
    if (c->along != BY_RANKS) e.keys[KEY_RANKS] = slice_quantity(r, BY_RANKS);
    e.keys[KEY_PLACE] = slice_quantity(r, c->along);
    e.keys[KEY_TIME] = r->time.median;
    return e;
}

static int order_by_keys(const entry *a, const entry *b, size_t from, size_t until) {
    for (size_t key = from; key < until; key++)
        if (a->keys[key] != b->keys[key]) return a->keys[key] < b->keys[key] ? -1 : 1;
    return 0;
}

static int order_by_held(const entry *a, const entry *b) { return order_by_keys(a, b, KEY_HELD, KEY_LINE); }

static int order_by_run(const entry *a, const entry *b) {
    const int order = order_by_keys(a, b, KEY_HELD, KEY_PLACE);
    return order ? order : text_order(a->row->isa, b->row->isa);
}

/* By run, then by place, and then the fastest first. */
static int compare_entries(const void *first, const void *second) {
    const entry *a = first;
    const entry *b = second;
    int order = order_by_run(a, b);
    if (!order) order = order_by_keys(a, b, KEY_PLACE, KEY_COUNT);
    if (!order) order = order_of((uintptr_t)a->row, (uintptr_t)b->row);
    return order;
}

static bool takes_part(const row *r, const slice_rule *rule, const cut *c) {
    bool wanted = !*r->experiment;
    for (size_t i = 0; i < MOST_EXPERIMENTS && rule->experiments[i]; i++)
        if (text_has_word(r->experiment, rule->experiments[i])) wanted = true;
    if (!wanted || slice_quantity(r, c->along) <= 0) return false;
    return !holds(c->held, BY_DEFAULT_GRID) || slice_quantity(r, BY_DEFAULT_GRID) > 0;
}

typedef struct {
    entry *at;
    size_t count;
} entry_list;

static entry_list sorted_entries(const slice *s, const slice_rule *rule, const cut *c) {
    entry_list entries = {0};
    for (size_t line = 0; line < s->count; line++) {
        const row_list *rows = &s->lines[line].device->ok[s->lines[line].kernel][s->lines[line].pair];
        for (size_t i = 0; i < rows->count; i++) {
            if (!takes_part(rows->at[i], rule, c)) continue;
            entries.at = grow(entries.at, entries.count, sizeof *entries.at);
            entries.at[entries.count] = entry_of(rows->at[i], line, c);
            entries.count++;
        }
    }
    if (entries.count) qsort(entries.at, entries.count, sizeof *entries.at, compare_entries);
    return entries;
}

/* Takes the first run off the entries, and returns its fastest row at each place. */
static row_list take_run(entry_list *rest) {
    row_list run = {0};
    size_t taken = 0;
    for (; taken < rest->count && order_by_run(rest->at, &rest->at[taken]) == 0; taken++) {
        const entry *e = &rest->at[taken];
        const bool new_place = taken == 0 || e->keys[KEY_PLACE] != rest->at[taken - 1].keys[KEY_PLACE];
        if (new_place) row_list_add(&run, e->row);
    }
    *rest = (entry_list){rest->at + taken, rest->count - taken};
    return run;
}

static double top_rate(const row_list *rows) {
    double rate = 0;
    for (size_t i = 0; i < rows->count; i++) rate = fmax(rate, rows->at[i]->points_per_s);
    return rate;
}

/* The lines that one choice of held values gives. */
typedef struct {
    unsigned held;
    const row *example;
    row_list *rows; /* for each line of the slice */
    size_t line_count;
    size_t drawn, places, fewest_places;
    double rate; /* the sum of the lines' top rates */
} choice;

static void choice_free(choice *c) {
    for (size_t i = 0; i < c->line_count; i++) free((void *)c->rows[i].at);
    free(c->rows);
}

/* Leaves the better of the two in `best`, and frees the other. */
static void keep_choice(choice *best, choice *other, bool other_is_better) {
    choice_free(other_is_better ? best : other);
    if (other_is_better) *best = *other;
}

static bool is_better_run(const row_list *run, const row_list *rival) {
    if (run->count < 2) return false;
    return run->count == rival->count ? top_rate(run) > top_rate(rival) : run->count > rival->count;
}

/* Takes the entries that have the first one's held values off the list. */
static choice take_choice(entry_list *rest, const cut *c, size_t line_count) {
    choice taken = {c->held, rest->at->row, allocate(line_count, sizeof(row_list)), line_count};
    const entry *first = rest->at;
    while (rest->count && order_by_held(first, rest->at) == 0) {
        row_list *kept = &taken.rows[(size_t)rest->at->keys[KEY_LINE]];
        const row_list run = take_run(rest);
        const bool better = is_better_run(&run, kept);
        free((void *)(better ? kept->at : run.at));
        if (better) *kept = run;
    }
    taken.fewest_places = SIZE_MAX;
    for (const row_list *line = taken.rows; line < taken.rows + line_count; line++) {
        if (!line->count) continue;
        taken.drawn++;
        taken.places += line->count;
        taken.fewest_places = min_u64(taken.fewest_places, line->count);
        taken.rate += top_rate(line);
    }
    return taken;
}

static bool has_better_values(const choice *c, const choice *rival) {
    if (c->drawn != rival->drawn) return c->drawn > rival->drawn;
    if (c->places != rival->places) return c->places > rival->places;
    return c->rate > rival->rate;
}

static choice best_values(const slice *s, const slice_rule *rule, unsigned held) {
    const cut c = {held, rule->along};
    const entry_list entries = sorted_entries(s, rule, &c);
    choice best = {0};
    for (entry_list rest = entries; rest.count;) {
        choice next = take_choice(&rest, &c, s->count);
        keep_choice(&best, &next, has_better_values(&next, &best));
    }
    free(entries.at);
    return best;
}

static bool outdoes_earlier_hold(const choice *later, const choice *earlier) {
    if (later->drawn != earlier->drawn) return later->drawn > earlier->drawn;
    return earlier->fewest_places < ENOUGH_PLACES && later->places > earlier->places;
}

void slice_cut(slice *s, const slice_rule *rule) {
    choice best = {0};
    for (size_t i = 0; i < MOST_HOLDS && rule->holds[i]; i++) {
        choice next = best_values(s, rule, rule->holds[i]);
        keep_choice(&best, &next, outdoes_earlier_hold(&next, &best));
    }
    s->held = best.held;
    s->example = best.example;
    for (size_t i = 0; i < best.line_count; i++) s->lines[i].rows = best.rows[i];
    free(best.rows);
}

/* A CPU has streams where a GPU has threads, and their grouping into blocks means nothing to it. */
static shown describe_held(const slice *s, quantity q) {
    const row *r = s->example;
    const bool gpu = row_is_gpu(r);
    const char *worker = gpu ? "thread" : "stream";
    const shown value = show_size((uint64_t)slice_quantity(r, q));
    const shown all_workers = show("%s in all", show_many(row_streams(r), worker).text);
    switch (q) {
    case BY_POINTS: return words_job_size(r);
    case BY_POINTS_PER_THREAD: return show("%s %s for each %s", value.text, words_unit(r), worker);
    case BY_POINTS_PER_RANK: return show("%s %s for each rank", value.text, words_unit(r));
    case BY_GRID: return gpu ? show_many(r->grid, "block") : all_workers;
    case BY_BLOCK: return gpu ? show("%s in a block", show_many(r->block, "thread").text) : show("%s", "");
    case BY_STREAMS: return all_workers;
    default: /* the default grid */
        if (!holds(s->held, BY_POINTS)) return show("the default %s for each size", gpu ? "grid" : "streams");
        return show("about %s in all", show_many(job_default_streams(r->points), worker).text);
    }
}

char *slice_describe(const slice *s) {
    char *text = text_format("%s", "");
    for (quantity q = 0; q < QUANTITY_COUNT; q++) {
        if (!holds(s->held, q)) continue;
        const shown held = describe_held(s, q);
        if (*held.text) text_append(&text, "%s%s", *text ? ", " : "", held.text);
    }
    return text;
}
