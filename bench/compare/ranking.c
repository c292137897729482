#include "bench/compare/ranking.h"

#include "bench/compare/counterparts.h"
#include "bench/compare/matching.h"
#include "bench/compare/ratio.h"
#include "bench/results/best.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_CARDS_IN_A_NODE = 8 }; /* more of one name than this are a rack, and share a line */

bool ranking_ties(const ranking *r, double a, double b) {
    const double two_runs = 2 * ratio_least_noise(r->cards[0].card->gpu);
    return fmax(a, b) <= fmin(a, b) * (1 + two_runs);
}

static bool same_model(const source *a, const source *b) { return row_order_model(a->first, b->first) == 0; }

/* Every GPU. Where there are not two, the CPUs of machines with no GPU join in. */
static source_set contenders(const dataset *d, const source *model) {
    bool *has_gpu = allocate(d->machine_count, sizeof *has_gpu);
    size_t gpus = 0;
    for (size_t i = 0; i < d->source_count; i++) {
        const source *s = &d->sources[i];
        if (!s->gpu || !same_model(s, model)) continue;
        has_gpu[s->machine] = true;
        gpus++;
    }
    source_set set = {0};
    for (size_t i = 0; i < d->source_count; i++) {
        const source *s = &d->sources[i];
        const bool ranked_cpu = gpus < 2 && !has_gpu[s->machine];
        if (same_model(s, model) && (s->gpu || ranked_cpu)) source_set_add(&set, s);
    }
    free(has_gpu);
    return set;
}

static void add_card(ranking *r, const source *card, size_t card_count) {
    r->cards[r->count] = (ranked_card){card, .card_count = card_count, .figures = {NAN, NAN, NAN, NAN}};
    r->count++;
}

/* Moves the first source, and those of its machine and name, into a set of their own. */
static source_set take_alike(source_set *rest) {
    const source *first = rest->at[0];
    source_set alike = {0};
    size_t kept = 0;
    for (size_t i = 0; i < rest->count; i++) {
        const source *s = rest->at[i];
        if (s->machine == first->machine && text_equal(s->first->device_name, first->first->device_name)) {
            source_set_add(&alike, s);
        } else {
            rest->at[kept] = s;
            kept++;
        }
    }
    rest->count = kept;
    return alike;
}

static void add_cards(ranking *r, const dataset *d, const source *model) {
    source_set rest = contenders(d, model);
    r->cards = allocate(rest.count, sizeof *r->cards);
    while (rest.count) {
        source_set alike = take_alike(&rest);
        if (alike.count > MOST_CARDS_IN_A_NODE) {
            source_set_sort_by_speed(&alike);
            add_card(r, alike.at[alike.count / 2], alike.count);
        } else {
            for (size_t i = 0; i < alike.count; i++) add_card(r, alike.at[i], 1);
        }
        free(alike.at);
    }
    free(rest.at);
}

static void name_cards(ranking *r, const dataset *d) {
    size_t *lines = allocate(d->machine_count, sizeof *lines);
    for (size_t i = 0; i < r->count; i++) lines[r->cards[i].card->machine]++;
    for (size_t i = 0; i < r->count; i++) {
        ranked_card *line = &r->cards[i];
        const bool alone = lines[line->card->machine] == 1;
        if (alone)
            line->name = must(strdup(line->card->label));
        else if (line->card_count > 1)
            line->name = text_format("%s %s", line->card->label, line->card->first->device_name);
        else
            line->name = must(strdup(line->card->device));
    }
    free(lines);
}

static const row *best_launch(const source *card, int kernel, int pair, uint64_t points, timed_part part) {
    const row_list rows = matching_rows_of(card, kernel, pair);
    return matching_best_launch(&rows, points, part);
}

/* A job size of one kernel and pair, and the number of cards that have it. */
typedef struct {
    uint64_t points;
    size_t cards;
} common_job;

/* Of the sizes that the cards quote, the one that most of them have, and then the largest. */
static common_job most_common_job(const ranking *r, int kernel, int pair) {
    common_job most = {0};
    for (size_t i = 0; i < r->count; i++) {
        common_job candidate = {best_points(&r->cards[i].card->ok[kernel][pair]), 0};
        if (!candidate.points || candidate.points == most.points) continue;
        for (size_t k = 0; k < r->count; k++)
            if (best_launch(r->cards[k].card, kernel, pair, candidate.points, TIMED_COUNTING))
                candidate.cards++;
        if (candidate.cards > most.cards || (candidate.cards == most.cards && candidate.points > most.points))
            most = candidate;
    }
    return most;
}

/* Takes the kernel that most cards have a job of, and each pair that as many have. Returns how many. */
static size_t choose_jobs(ranking *r) {
    size_t most_cards = 0;
    for (int k = 0; k < KERNEL_COUNT; k++) {
        common_job jobs[PAIR_COUNT];
        size_t cards = 0;
        for (int pair = 0; pair < PAIR_COUNT; pair++) {
            jobs[pair] = most_common_job(r, (int)advice_order[k], pair);
            cards = max_u64(cards, jobs[pair].cards);
        }
        if (cards <= most_cards) continue;
        most_cards = cards;
        r->kernel = (int)advice_order[k];
        r->precision = PRECISION_DOUBLE;
        for (int pair = 0; pair < PAIR_COUNT; pair++) {
            r->points[pair] = jobs[pair].cards == cards ? jobs[pair].points : 0;
            if (r->points[pair] && pair_precision(pair) == PRECISION_FLOAT) r->precision = PRECISION_FLOAT;
        }
    }
    return most_cards;
}

static timed_part choose_part(const ranking *r) {
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
        const row *first = NULL;
        for (size_t i = 0; i < r->count; i++) {
            const row *best = best_launch(r->cards[i].card, r->kernel, pair, r->points[pair], TIMED_COUNTING);
            if (!first) first = best;
            if (best && match_part((match){first, best}) == TIMED_WHOLE_JOB) return TIMED_WHOLE_JOB;
        }
    }
    return TIMED_COUNTING;
}

static double efficiency_of(const row *r, timed_part part) {
    (void)part;
    return row_points_per_joule(r);
}

static double mean_of_generators(const ranking *r, const source *card, precision_id precision,
                                 timed_part part, double (*figure_of)(const row *, timed_part)) {
    double sum = 0;
    size_t count = 0;
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
        if (!r->points[pair] || pair_precision(pair) != precision) continue;
        const row *best = best_launch(card, r->kernel, pair, r->points[pair], part);
        if (!best) return NAN;
        sum += log(figure_of(best, part));
        count++;
    }
    return count ? exp(sum / (double)count) : NAN;
}

static double ranked_rate(const ranking *r, const ranked_card *line) {
    return line->figures[r->precision == PRECISION_FLOAT ? RANKED_FLOAT : RANKED_DOUBLE];
}

static void fill_figures(const ranking *r, ranked_card *line, const price_list *prices) {
    const source *card = line->card;
    const bool real_double = !(card->gpu && r->kernel == KERNEL_TUNED && row_is_pi(card->first));
    line->figures[RANKED_FLOAT] = mean_of_generators(r, card, PRECISION_FLOAT, r->part, timed_rate);
    if (real_double)
        line->figures[RANKED_DOUBLE] = mean_of_generators(r, card, PRECISION_DOUBLE, r->part, timed_rate);
    if (isnan(ranked_rate(r, line))) return;
    line->figures[RANKED_PER_JOULE] =
        mean_of_generators(r, card, r->precision, TIMED_COUNTING, efficiency_of);
    line->figures[RANKED_PER_PRICE] = ranked_rate(r, line) / prices_of(prices, card);
}

static int compare_lines(const void *a, const void *b, void *r) {
    const ranked_card *first = a;
    const ranked_card *second = b;
    const double first_rate = fmax(ranked_rate(r, first), 0); /* an unknown rate goes last */
    const double second_rate = fmax(ranked_rate(r, second), 0);
    if (first_rate == second_rate) return order_of((uintptr_t)first->card, (uintptr_t)second->card);
    return first_rate > second_rate ? -1 : 1;
}

/* A card shares the place of the fastest one that it ties with. Returns how many have a place. */
static size_t give_places(ranking *r) {
    qsort_r(r->cards, r->count, sizeof *r->cards, compare_lines, r);
    size_t leader = 0;
    size_t placed = 0;
    while (placed < r->count && !isnan(ranked_rate(r, &r->cards[placed]))) {
        if (!ranking_ties(r, ranked_rate(r, &r->cards[leader]), ranked_rate(r, &r->cards[placed])))
            leader = placed;
        r->cards[placed].place = leader + 1;
        placed++;
    }
    return placed;
}

static void free_cards(ranking *r) {
    for (size_t i = 0; i < r->count; i++) free(r->cards[i].name);
    free(r->cards);
}

/* Returns whether two cards or more could be ranked. */
static bool rank_model(ranking *r, const dataset *d, const source *model, const price_list *prices) {
    r->model = model->model;
    add_cards(r, d, model);
    name_cards(r, d);
    const size_t with_the_jobs = choose_jobs(r);
    if (with_the_jobs < 2) return false;
    r->part = choose_part(r);
    for (size_t i = 0; i < r->count; i++) fill_figures(r, &r->cards[i], prices);
    const size_t placed = give_places(r);
    return placed >= 2;
}

ranking_list ranking_make(const dataset *d, const price_list *prices) {
    ranking_list list = {0};
    source_set models = {0};
    for (size_t i = 0; i < d->source_count; i++) {
        const source *s = &d->sources[i];
        bool seen = false;
        for (size_t k = 0; k < models.count && !seen; k++) seen = same_model(models.at[k], s);
        if (!seen) source_set_add(&models, s);
    }
    list.at = allocate(models.count, sizeof *list.at);
    for (size_t i = 0; i < models.count; i++) {
        ranking r = {0};
        const bool ranked = rank_model(&r, d, models.at[i], prices);
        if (ranked) {
            list.at[list.count] = r;
            list.count++;
        } else {
            free_cards(&r);
        }
    }
    free(models.at);
    return list;
}

void ranking_free(ranking_list *list) {
    for (size_t i = 0; i < list->count; i++) free_cards(&list->at[i]);
    free(list->at);
}

/* Where all the lines are of one machine, the first line is taken for the baseline. */
static bool baseline_has_name(const ranking *r, const source *card, bool one_machine) {
    for (size_t i = 0; i < r->count; i++) {
        const source *known = r->cards[i].card;
        const bool in_baseline = one_machine ? i == 0 : known->machine == 0;
        if (in_baseline && text_equal(known->first->device_name, card->first->device_name)) return true;
    }
    return false;
}

static bool has_new_hardware(const ranking *r) {
    bool one_machine = true;
    bool has_rack = false;
    for (size_t i = 0; i < r->count; i++) {
        const ranked_card *line = &r->cards[i];
        if (line->card->gpu != r->cards[0].card->gpu) return false; /* their two CPUs say more */
        if (line->card->machine != r->cards[0].card->machine) one_machine = false;
        if (line->card_count > 1) has_rack = true;
    }
    if (one_machine && has_rack) return false; /* its owner is looking for the odd card */
    for (size_t i = 0; i < r->count; i++)
        if (!baseline_has_name(r, r->cards[i].card, one_machine)) return true;
    return false;
}

bool ranking_is_wanted(const ranking_list *list, const price_list *prices) {
    for (size_t i = 0; i < list->count; i++)
        if (prices_given(prices) || has_new_hardware(&list->at[i])) return true;
    return false;
}
