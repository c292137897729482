/* The words and the table of a ranking. */
#include "bench/compare/ranking.h"

#include "bench/compare/wording.h"

#include <math.h>
#include <stdlib.h>

enum { NAME_WIDTH = 16, HARDWARE_WIDTH = 24 }; /* what the figures leave of 100 columns */
enum { MOST_NAMES = 4 };                       /* in one clause of the sentence */

/* The cards at the top of one column. */
typedef struct {
    double best;
    size_t known, tied;
    const ranked_card *runner_up; /* the best that does not tie, or NULL */
} column_lead;

static bool leads(const ranking *r, const ranked_card *line, ranked_figure figure, double best) {
    return !isnan(line->figures[figure]) && ranking_ties(r, line->figures[figure], best);
}

static column_lead find_lead(const ranking *r, ranked_figure figure) {
    column_lead lead = {.best = NAN};
    for (size_t i = 0; i < r->count; i++) lead.best = fmax(lead.best, r->cards[i].figures[figure]);
    for (size_t i = 0; i < r->count; i++) {
        const ranked_card *line = &r->cards[i];
        if (isnan(line->figures[figure])) continue;
        lead.known++;
        if (leads(r, line, figure, lead.best))
            lead.tied++;
        else if (!lead.runner_up || line->figures[figure] > lead.runner_up->figures[figure])
            lead.runner_up = line;
    }
    return lead;
}

/* NULL if fewer than two cards have the figure. The caller frees the result. */
static char *name_leaders(const ranking *r, ranked_figure figure) {
    const column_lead lead = find_lead(r, figure);
    if (lead.known < 2) return NULL;
    if (lead.tied > MOST_NAMES) return text_format("%zu of the %zu", lead.tied, lead.known);
    text_list names = {0};
    for (size_t i = 0; i < r->count; i++)
        if (leads(r, &r->cards[i], figure, lead.best)) text_list_add(&names, must(strdup(r->cards[i].name)));
    char *joined = wording_join(&names);
    text_list_free(&names);
    return joined;
}

static void append_leaders(char **sentence, const ranking *r, ranked_figure figure, const char *precision) {
    char *leaders = name_leaders(r, figure);
    if (!leaders) return;
    text_append(sentence, "%s%s %s in %s", *sentence ? "; " : "", leaders,
                find_lead(r, figure).tied > 1 ? "tie for the fastest" : "is the fastest", precision);
    free(leaders);
}

/* The leaders' figure over the runner-up's. */
static shown show_margin(const ranking *r, ranked_figure figure) {
    const column_lead lead = find_lead(r, figure);
    return show_figure(lead.runner_up ? lead.best / lead.runner_up->figures[figure] : NAN);
}

static void append_fastest(char **sentence, const ranking *r, ranked_figure figure, const char *precision) {
    append_leaders(sentence, r, figure, precision);
    const ranked_card *runner_up = find_lead(r, figure).runner_up;
    if (runner_up)
        text_append(sentence, ", at %s times the speed of %s", show_margin(r, figure).text, runner_up->name);
}

/* Whether the same ones lead in both precisions, and the same one comes next, if any does. */
static bool has_same_top_in_both(const ranking *r) {
    char *in_float = name_leaders(r, RANKED_FLOAT);
    char *in_double = name_leaders(r, RANKED_DOUBLE);
    const bool same = in_float && in_double && text_equal(in_float, in_double);
    free(in_float);
    free(in_double);
    return same && find_lead(r, RANKED_FLOAT).runner_up == find_lead(r, RANKED_DOUBLE).runner_up;
}

static void append_fastest_in_both(char **sentence, const ranking *r) {
    append_leaders(sentence, r, RANKED_FLOAT, "float and in double");
    const ranked_card *runner_up = find_lead(r, RANKED_FLOAT).runner_up;
    if (!runner_up) return;
    const shown in_float = show_margin(r, RANKED_FLOAT);
    const shown in_double = show_margin(r, RANKED_DOUBLE);
    text_append(sentence, ", at %s", in_float.text);
    if (!text_equal(in_float.text, in_double.text)) text_append(sentence, " and %s", in_double.text);
    text_append(sentence, " times the speed of %s", runner_up->name);
}

char *ranking_sentence(const ranking *r) {
    char *sentence = NULL;
    if (has_same_top_in_both(r)) {
        append_fastest_in_both(&sentence, r);
    } else {
        append_fastest(&sentence, r, RANKED_FLOAT, "float");
        append_fastest(&sentence, r, RANKED_DOUBLE, "double");
    }
    char *cheapest = name_leaders(r, RANKED_PER_PRICE);
    if (cheapest)
        text_append(&sentence, "; %s %s for the money", cheapest,
                    find_lead(r, RANKED_PER_PRICE).tied > 1 ? "tie" : "gives the most");
    free(cheapest);
    char *whole = *r->model ? text_format("For %s, %s.", r->model, sentence) : text_format("%s.", sentence);
    free(sentence);
    return whole;
}

/* A sampler may take a thousand times the energy of a point. */
static shown show_per_joule(double per_joule) {
    if (isnan(per_joule)) return show("%s", "");
    if (per_joule >= 1e8) return show("%s G", show_figure(1e-9 * per_joule).text);
    return show("%s M", show_figure(1e-6 * per_joule).text);
}

static void add_line(const page *p, table *t, const ranked_card *line, double best_per_price) {
    const char *hardware = line->card->first->device_name;
    char *rack = text_format("%s x %s", show_count(line->card_count).text, hardware);
    table_add(t, line->place ? show_count(line->place).text : "-");
    wording_add_cell(p, t, line->name, NAME_WIDTH);
    wording_add_cell(p, t, line->card_count > 1 ? rack : hardware, HARDWARE_WIDTH);
    table_add(t, show_rate(line->figures[RANKED_FLOAT]).text);
    table_add(t, show_rate(line->figures[RANKED_DOUBLE]).text);
    table_add(t, show_per_joule(line->figures[RANKED_PER_JOULE]).text);
    table_add(t, show_unit(100 * line->figures[RANKED_PER_PRICE] / best_per_price, "%").text);
    free(rack);
}

static char *name_generators(const ranking *r) {
    text_list names = {0};
    for (int rng = 0; rng < RNG_COUNT; rng++)
        if (r->points[pair_of(rng, (int)r->precision)]) text_list_add(&names, must(strdup(rng_names[rng])));
    char *joined = wording_join(&names);
    char *text = text_format("%s %s", names.count > 1 ? "averaged over" : "with", joined);
    free(joined);
    text_list_free(&names);
    return text;
}

static void write_method(const page *p, const ranking *r) {
    char *generators = name_generators(r);
    char *text = text_format(
        "Speeds are %s a second for %s, from the %s kernel at each one's best launch, %s.",
        *r->model ? "samples" : "points", r->part == TIMED_COUNTING ? "counting" : "the whole job",
        kernel_names[r->kernel], generators);
    if (r->part == TIMED_WHOLE_JOB) text_append(&text, " Only some of these devices time seeding apart.");
    if (find_lead(r, RANKED_PER_PRICE).known)
        text_append(&text, " For the money is %s speed over price, with the best as 100%%.",
                    precision_names[r->precision]);
    if (r->kernel == KERNEL_TUNED && !*r->model) text_append(&text, " " WORDING_TUNED_DOUBLE);
    if (!r->cards[r->count - 1].place) text_append(&text, " A line with no place lacks these jobs.");
    if (!*r->model)
        text_append(
            &text,
            " Pi tests arithmetic, not memory or tensor cores; measure your own model with --sampler.");
    page_paragraph(p, "%s", text);
    free(text);
    free(generators);
}

void ranking_write(const page *p, const ranking *r) {
    char *sentence = ranking_sentence(r);
    page_paragraph(p, "%s", sentence);
    free(sentence);

    table t = table_new(*r->model ? ">#|name|hardware|>float|>double|>samples a joule|>for the money"
                                  : ">#|name|hardware|>float|>double|>points a joule|>for the money");
    const double best_per_price = find_lead(r, RANKED_PER_PRICE).best;
    for (size_t i = 0; i < r->count; i++) add_line(p, &t, &r->cards[i], best_per_price);
    page_table(p, &t);
    write_method(p, r);
}
