#include "bench/compare/match.h"

#include "bench/results/experiments.h"
#include "bench/text/text.h"

#include <math.h>

const char *const timed_part_names[] = {"counting", "whole job", NULL};

void match_list_add(match_list *list, match m) {
    list->at = grow(list->at, list->count, sizeof *list->at);
    list->at[list->count] = m;
    list->count++;
}

bool timed_without_seeding(const row *r) {
    const bool team = strchr(r->device, '+') != NULL;
    if (team || !row_is_gpu(r)) return false;
    /* `check` seeds each card once and times only the repeats, so its rows have no `setup_s`. */
    if (text_has_word(r->experiment, EXPERIMENT_CHECK)) return r->rng != RNG_PHILOX;
    const bool several_ranks = r->ranks != UNKNOWN && r->ranks > 1;
    return !several_ranks && !isnan(r->setup.median);
}

interval timed_seconds(const row *r, timed_part part) {
    if (part == TIMED_COUNTING) return r->time;
    if (r->total.median > 0) return r->total;
    return timed_without_seeding(r) ? (interval){NAN, NAN, NAN} : r->time;
}

double timed_rate(const row *r, timed_part part) { return (double)r->points / timed_seconds(r, part).median; }

timed_part match_part(match m) {
    const bool alike = timed_without_seeding(m.base) == timed_without_seeding(m.other);
    return alike ? TIMED_COUNTING : TIMED_WHOLE_JOB;
}

timed_part match_list_part(const match_list *list) {
    for (size_t i = 0; i < list->count; i++)
        if (match_part(list->at[i]) == TIMED_WHOLE_JOB) return TIMED_WHOLE_JOB;
    return TIMED_COUNTING;
}

bool match_has_part(match m, timed_part part) {
    if (part == TIMED_COUNTING) return match_part(m) == TIMED_COUNTING;
    return timed_seconds(m.base, part).median > 0 && timed_seconds(m.other, part).median > 0;
}

int match_order_resources(const row *a, const row *b) {
    if (a->threads != b->threads) return order_of(a->threads, b->threads);
    if (a->ranks != b->ranks) return order_of(a->ranks, b->ranks);
    return strcmp(a->isa, b->isa);
}
