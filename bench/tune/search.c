#include "bench/tune/search.h"

#include "core/error.h"

#include <math.h>
#include <stdlib.h>

#define TIE 0.004    /* of the best time; separate runs of one launch differ by about this much */
#define TIE_S 1.5e-6 /* or by this */
enum { FEWEST_STREAM_POINTS = 64 };

/* A heat takes the leaders of the one before, and times them in turns on a longer job. */
static const struct {
    size_t places;
    double behind; /* the most that an entrant's time may be over the leader's */
    double job_s;
    size_t rounds;
    double until; /* of the budget */
} heats[] = {{SIZE_MAX, INFINITY, 2e-4, 1, 0.35}, {40, 0.08, 1.5e-3, 3, 0.55}, {10, 0.02, INFINITY, 25, 0.8}};

typedef struct {
    candidate *all;
    size_t count;
    search_goal goal;
    const track *track;
    double start_s;
    bool ended;
    double point_s, stream_s; /* the least that counting a point and seeding a stream have cost */
    double best_s;
} search;

static uint64_t streams_of(const search *s, const candidate *c) {
    return min_u64(c->grid * c->block, s->goal.points);
}

static bool out_of_time(const search *s, double share, double next_s) {
    return s->ended || s->track->now_s(s->track->context) + next_s > s->start_s + share * s->goal.budget_s;
}

static bool run(search *s, const candidate *c, uint64_t points, bool kept, trial *result) {
    s->ended = s->ended || !s->track->run(s->track->context, (size_t)(c - s->all), points, kept, result);
    return !s->ended;
}

/* The same number of points in each stream, as long as it takes about `job_s`. */
static uint64_t shortened(const search *s, const candidate *c, double job_s) {
    const double streams = (double)streams_of(s, c);
    const double points = streams * fmax(floor(job_s / s->point_s / streams), FEWEST_STREAM_POINTS);
    return isfinite(job_s) && 2 * points < (double)s->goal.points ? (uint64_t)points : s->goal.points;
}

/* Counting time is a straight line in the points, and seeding does not depend on them. */
static void try_job(search *s, candidate *c, uint64_t points) {
    const uint64_t streams = streams_of(s, c), whole = s->goal.points;
    trial t;
    if (points < whole && !c->floor_s && run(s, c, streams, false, &t)) c->floor_s = t.count_s;
    if (!run(s, c, points, true, &t)) return;
    const double slope_s =
        points < whole ? fmax(t.count_s - c->floor_s, t.count_s / 4) / (double)(points - streams) : 0;
    if (points != c->points) c->estimates.count = 0;
    c->points = points;
    samples_add(&c->estimates, (s->goal.objective == OBJECTIVE_TOTAL ? t.total_s : t.count_s) +
                                   slope_s * (double)(whole - points));
    s->point_s = fmin(s->point_s, slope_s ? slope_s : t.count_s / (double)points);
    s->stream_s = fmin(s->stream_s, t.setup_s / (double)streams);
    if (c->allowed) s->best_s = fmin(s->best_s, samples_interval(&c->estimates).median);
}

/* Whether seeding alone rules it out, were it to seed and count well faster than any launch so far. */
static bool hopeless(const search *s, const candidate *c) {
    const double least_s =
        0.7 * s->stream_s * (double)streams_of(s, c) + 0.9 * s->point_s * (double)s->goal.points;
    return s->goal.objective == OBJECTIVE_TOTAL && !c->points && least_s > s->best_s + 10 * TIE_S &&
           isfinite(least_s);
}

static int by_estimate(const void *first, const void *second) {
    const candidate *a = *(candidate *const *)first, *b = *(candidate *const *)second;
    return a->estimate_s == b->estimate_s  ? order_of((uintptr_t)a, (uintptr_t)b)
           : a->estimate_s < b->estimate_s ? -1
                                           : 1;
}

/* Puts the field in order, and returns how many of it have been timed. */
static size_t rank(candidate **field, size_t count) {
    size_t timed = 0;
    for (size_t i = 0; i < count; i++) {
        timed += field[i]->points != 0;
        field[i]->estimate_s = field[i]->points ? samples_interval(&field[i]->estimates).median : INFINITY;
    }
    qsort(field, count, sizeof(candidate *), by_estimate);
    return timed;
}

/* Returns how many entrants ran in it. Those that time did not reach drop out. */
static size_t run_heat(search *s, size_t heat, candidate **field, size_t count) {
    for (size_t round = 0; round < heats[heat].rounds; round++)
        for (size_t i = 0; i < count; i++) {
            candidate *c = field[i];
            const double next_s = heat ? fmin(heats[heat].job_s, c->estimate_s) : 0;
            if ((heat || i) && out_of_time(s, heats[heat].until, next_s)) return round || !i ? count : i;
            if (!hopeless(s, c)) try_job(s, c, round ? c->points : shortened(s, c, heats[heat].job_s));
        }
    return count;
}

static bool within(const candidate *c, const candidate *leader, double share) {
    return c->estimate_s <= leader->estimate_s + fmax(share * leader->estimate_s, share / TIE * TIE_S);
}

/* Among ties: the fewest streams, which cost least to seed and store, and then the largest block. */
static bool preferred(const candidate *a, const candidate *b) {
    const int order = order_of(a->grid * a->block, b->grid * b->block);
    return order ? order < 0 : a->block > b->block;
}

static int by_preference(const void *a, const void *b) {
    return preferred(*(candidate *const *)a, *(candidate *const *)b) ? -1 : 1;
}

/* More may tie than a heat has places. Half of those go to the quickest, and the rest to the preferred. */
static size_t pick_entrants(candidate **field, size_t count, size_t heat) {
    const size_t quickest = heats[heat].places / 2;
    size_t ties = 1, entrants = 1;
    while (ties < count && within(field[ties], field[0], TIE)) ties++;
    if (ties > quickest)
        qsort((void *)(field + quickest), ties - quickest, sizeof(candidate *), by_preference);
    while (entrants < min_u64(count, heats[heat].places) &&
           within(field[entrants], field[0], heats[heat].behind))
        entrants++;
    return entrants;
}

static candidate *race(search *s, candidate **field, size_t count) {
    for (size_t heat = 0; heat < COUNT_OF(heats) && count; heat++) {
        const size_t entrants = heat ? pick_entrants(field, count, heat) : count;
        if (!heat || entrants > 1) count = rank(field, run_heat(s, heat, field, entrants));
    }
    if (!count) return NULL;
    candidate *winner = field[0];
    for (size_t i = 0; i < count; i++)
        if ((field[i]->ties = within(field[i], field[0], TIE)) && preferred(field[i], winner))
            winner = field[i];
    return winner;
}

/* The best of many times is biased low, so the winner is timed anew, in turns with the common choices. */
static void confirm(search *s, candidate *winner) {
    enum { FEWEST_ROUNDS = 2, MOST_ROUNDS = 15 };
    double round_s = winner->estimate_s;
    for (size_t round = 0; round < MOST_ROUNDS && !out_of_time(s, round < FEWEST_ROUNDS ? 1.1 : 1, round_s);
         round++) {
        const double start_s = s->track->now_s(s->track->context);
        for (candidate *c = s->all; c < s->all + s->count; c++) {
            if ((c != winner && !c->common) || (!round && out_of_time(s, 1.1, winner->estimate_s))) continue;
            const candidate before = *c;
            if (!round) c->estimates.count = 0;
            try_job(s, c, s->goal.points);
            if (s->ended) *c = before;
        }
        round_s = s->track->now_s(s->track->context) - start_s;
    }
}

const candidate *search_launches(candidate *all, size_t count, const search_goal *goal, const track *t) {
    search s = {all,
                count,
                *goal,
                t,
                t->now_s(t->context),
                .point_s = INFINITY,
                .stream_s = INFINITY,
                .best_s = INFINITY};
    candidate **field = allocate(count, sizeof(candidate *));
    size_t allowed = 0;
    for (size_t i = 0; i < count; i++)
        if (all[i].allowed) field[allowed++] = &all[i];
    /* A first look at the rate sets the length of the shortened jobs. */
    if (allowed) try_job(&s, field[0], shortened(&s, field[0], 0));
    candidate *winner = race(&s, field, allowed);
    free((void *)field);
    if (winner) confirm(&s, winner);
    return winner;
}
