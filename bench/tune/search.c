/* Every candidate is timed once on a short job. The quickest go on to longer jobs, in stages, and the winner
 * is timed again at the end. */
#include "bench/tune/search.h"

#include "core/error.h"

#include <math.h>
#include <stdlib.h>

/* Separate runs of one launch differ by about this share of its time, or by this much if that is more. */
#define TIE 0.004
#define TIE_S 1.5e-6

/* With fewer, a shortened job would time little but starting and ending its streams. */
enum { FEWEST_STREAM_POINTS = 64 };
/* A sampler needs about as many draws as those points have, and enough samples to fill its unrolled loop. */
enum { FEWEST_STREAM_DRAWS = 2 * FEWEST_STREAM_POINTS, FEWEST_STREAM_SAMPLES = 16 };
/* A job is shortened only if that makes it this many times smaller, since it costs a run for the floor. */
#define LEAST_SHORTENING 2
/* At least this share of a short job's time is put down to its points, in case the floor was timed too long.
 */
#define LEAST_COUNTING_SHARE 0.25

/* An untried launch is passed over if it would lose by more than the margin even at these shares of the least
 * costs seen. Seeding varies more between launches than counting does. */
#define HOPEFUL_SEEDING 0.7
#define HOPEFUL_COUNTING 0.9
#define HOPELESS_MARGIN_S (10 * TIE_S)

/* Timing the winner again gives the figure that is reported. So its first rounds, which an interval needs,
 * may run a little past the budget. More than the most would hardly narrow the interval. */
enum { FEWEST_CONFIRMATIONS = 2, MOST_CONFIRMATIONS = 15 };
#define OVERTIME_SHARE 1.1

/* The survey times every candidate once, on a job that is just long enough to outweigh its launch. */
#define SURVEY_JOB_S 2e-4
#define SURVEY_ENDS_AT 0.35 /* of the budget */

/* A stage takes the quickest of the one before, and times them in turns on a longer job. */
typedef struct {
    size_t most_candidates;
    double most_behind; /* the quickest, as a share: what the shorter jobs before may have got wrong */
    double job_s;       /* that the job is shortened to */
    size_t rounds;
    double ends_at; /* as a share of the budget */
} stage;

static const stage stages[] = {
    {.most_candidates = 40, .most_behind = 0.08, .job_s = 1.5e-3, .rounds = 3, .ends_at = 0.55},
    {.most_candidates = 10, .most_behind = 0.02, .job_s = INFINITY, .rounds = 25, .ends_at = 0.8},
};

typedef struct {
    candidate *all;
    size_t count;
    search_goal goal;
    const search_device *target;
    double start_s;
    bool ended;               /* by the device */
    double point_s, stream_s; /* the least that counting a point and seeding a stream have cost */
    double best_s;            /* the least estimate of an allowed candidate */
} search;

/* The candidates that are still being considered. */
typedef struct {
    candidate **at;
    size_t count;
} shortlist;

static double now_s(const search *s) { return s->target->now_s(s->target->context); }

/* Those that have a point to count. */
static uint64_t streams_of(const search *s, const candidate *c) {
    return min_u64(c->grid * c->block, s->goal.points);
}

/* Whether work of `work_s` would end past this share of the budget. */
static bool out_of_time(const search *s, double share, double work_s) {
    return s->ended || now_s(s) + work_s > s->start_s + share * s->goal.budget_s;
}

static bool run_trial(search *s, const candidate *c, uint64_t points, bool kept, trial *result) {
    if (s->ended) return false;
    const bool ran = s->target->run(s->target->context, (size_t)(c - s->all), points, kept, result);
    s->ended = !ran;
    return ran;
}

static uint64_t longest_trial_points(const search *s) {
    return s->goal.most_points ? min_u64(s->goal.most_points, s->goal.points) : s->goal.points;
}

static double fewest_stream_points(const search *s) {
    if (!s->goal.draws) return FEWEST_STREAM_POINTS;
    return fmax(ceil(FEWEST_STREAM_DRAWS / s->goal.draws), FEWEST_STREAM_SAMPLES);
}

/* A job with the same number of points in each stream that takes about `job_s`, or else the longest. */
static uint64_t shortened_points(const search *s, const candidate *c, double job_s) {
    const double streams = (double)streams_of(s, c);
    const double longest_each = floor((double)longest_trial_points(s) / streams);
    if (isinf(job_s) && longest_trial_points(s) == s->goal.points) return s->goal.points;
    const double wanted_each =
        isinf(job_s) ? longest_each : fmin(floor(job_s / s->point_s / streams), longest_each);
    const double points = streams * fmax(wanted_each, fewest_stream_points(s));
    if (LEAST_SHORTENING * points >= (double)s->goal.points) return s->goal.points;
    return (uint64_t)points;
}

/* How long the candidate's longest trial takes. */
static double longest_trial_s(const search *s, const candidate *c) {
    return c->estimate_s * (double)longest_trial_points(s) / (double)s->goal.points;
}

static void time_floor(search *s, candidate *c) {
    trial result;
    const bool ran = run_trial(s, c, streams_of(s, c), false, &result);
    if (ran) c->floor_s = result.count_s;
}

/* What one more point costs. Counting time is a straight line in the points, through the floor. */
static double cost_of_point_s(const search *s, const candidate *c, uint64_t points, const trial *result) {
    if (points == s->goal.points) return result->count_s / (double)points;
    const double above_floor_s = fmax(result->count_s - c->floor_s, LEAST_COUNTING_SHARE * result->count_s);
    return above_floor_s / (double)(points - streams_of(s, c));
}

/* Adds an estimate for the whole job, from a job of `points`. Seeding does not depend on the points. */
static void time_candidate(search *s, candidate *c, uint64_t points) {
    if (points < s->goal.points && c->floor_s == 0) time_floor(s, c);
    trial result;
    const bool ran = run_trial(s, c, points, true, &result);
    if (!ran) return;

    const double point_s = cost_of_point_s(s, c, points, &result);
    const double measured_s = s->goal.objective == OBJECTIVE_TOTAL ? result.total_s : result.count_s;
    const double remaining_s = point_s * (double)(s->goal.points - points);
    if (points != c->points) c->estimates.count = 0;
    c->points = points;
    samples_add(&c->estimates, measured_s + remaining_s);

    s->point_s = fmin(s->point_s, point_s);
    s->stream_s = fmin(s->stream_s, result.setup_s / (double)streams_of(s, c));
    if (c->allowed) s->best_s = fmin(s->best_s, samples_interval(&c->estimates).median);
}

/* Whether an untried launch has so many streams that seeding them rules it out. */
static bool is_hopeless(const search *s, const candidate *c) {
    if (s->goal.objective != OBJECTIVE_TOTAL || c->points) return false;
    const double seeding_s = HOPEFUL_SEEDING * s->stream_s * (double)streams_of(s, c);
    const double counting_s = HOPEFUL_COUNTING * s->point_s * (double)s->goal.points;
    const double least_s = seeding_s + counting_s;
    return isfinite(least_s) && least_s > s->best_s + HOPELESS_MARGIN_S;
}

/* Equal ones stay in the caller's order. */
static int compare_estimates(const void *first, const void *second) {
    const candidate *a = *(candidate *const *)first;
    const candidate *b = *(candidate *const *)second;
    if (a->estimate_s == b->estimate_s) return order_of((uintptr_t)a, (uintptr_t)b);
    return a->estimate_s < b->estimate_s ? -1 : 1;
}

/* Puts the quickest first, and drops those that have never been timed. */
static void rank_timed(shortlist *list) {
    size_t timed = 0;
    for (size_t i = 0; i < list->count; i++) {
        candidate *c = list->at[i];
        c->estimate_s = c->points ? samples_interval(&c->estimates).median : INFINITY;
        if (c->points) timed++;
    }
    qsort(list->at, list->count, sizeof(candidate *), compare_estimates);
    list->count = timed;
}

/* Times each candidate once, the first even if there is no time. Those that time does not reach drop out. */
static void run_survey(search *s, shortlist *list) {
    for (size_t i = 0; i < list->count; i++) {
        candidate *c = list->at[i];
        if (i > 0 && out_of_time(s, SURVEY_ENDS_AT, 0)) {
            list->count = i;
            return;
        }
        if (!is_hopeless(s, c)) time_candidate(s, c, shortened_points(s, c, SURVEY_JOB_S));
    }
}

/* Times the candidates in turn until time runs out. Returns how many it reached. */
static size_t run_round(search *s, const stage *current, const shortlist *list, bool first_round) {
    for (size_t i = 0; i < list->count; i++) {
        candidate *c = list->at[i];
        if (out_of_time(s, current->ends_at, fmin(current->job_s, longest_trial_s(s, c)))) return i;
        const uint64_t points = first_round ? shortened_points(s, c, current->job_s) : c->points;
        time_candidate(s, c, points);
    }
    return list->count;
}

static void run_stage(search *s, const stage *current, shortlist *list) {
    const size_t reached = run_round(s, current, list, true);
    if (reached == 0) return; /* all keep their estimates from the stage before */
    if (reached < list->count) {
        /* The others' estimates are from shorter jobs, and cannot be set beside these. */
        list->count = reached;
        return;
    }
    for (size_t round = 1; round < current->rounds; round++) {
        const size_t timed = run_round(s, current, list, false);
        if (timed < list->count) return;
    }
}

/* Whether it is at most this share behind. For short jobs, the allowance is TIE_S for each TIE of the share.
 */
static bool is_time_within(double seconds, double quickest_s, double share) {
    const double allowance_s = fmax(share * quickest_s, share / TIE * TIE_S);
    return seconds <= quickest_s + allowance_s;
}

static bool is_within(const candidate *c, const candidate *quickest, double share) {
    return is_time_within(c->estimate_s, quickest->estimate_s, share);
}

/* How many at the front of the list are at most this share behind the first. */
static size_t count_within(const shortlist *list, double share) {
    size_t count = 1;
    while (count < list->count && is_within(list->at[count], list->at[0], share)) count++;
    return count;
}

/* Among ties: the fewest streams, which cost least to seed and store, and then the largest block. */
static int order_by_preference(const candidate *a, const candidate *b) {
    const int by_streams = order_of(a->grid * a->block, b->grid * b->block);
    return by_streams ? by_streams : order_of(b->block, a->block);
}

static int compare_preferences(const void *first, const void *second) {
    return order_by_preference(*(candidate *const *)first, *(candidate *const *)second);
}

/* More may tie than a stage takes. Half of its places then go to the quickest, and the rest to the preferred.
 */
static void move_preferred_forward(shortlist *list, const stage *next) {
    const size_t ties = count_within(list, TIE);
    const size_t by_speed = next->most_candidates / 2;
    if (ties > by_speed)
        qsort(list->at + by_speed, ties - by_speed, sizeof(candidate *), compare_preferences);
}

static void narrow_down(search *s, shortlist *list) {
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        const stage *next = &stages[i];
        move_preferred_forward(list, next);
        const size_t going_on = min_u64(count_within(list, next->most_behind), next->most_candidates);
        if (going_on == 1) continue;
        list->count = going_on;
        run_stage(s, next, list);
        rank_timed(list);
    }
}

/* Marks those that tie with the quickest, and returns the preferred one of them. */
static candidate *settle_ties(const shortlist *list) {
    candidate *winner = list->at[0];
    for (size_t i = 0; i < list->count; i++) {
        candidate *c = list->at[i];
        c->ties = is_within(c, list->at[0], TIE);
        if (c->ties && order_by_preference(c, winner) < 0) winner = c;
    }
    return winner;
}

/* A candidate's first confirmation replaces its old estimates, unless the search ends during it. */
static void run_confirmation_round(search *s, const candidate *winner, bool first_round) {
    for (size_t i = 0; i < s->count; i++) {
        candidate *c = &s->all[i];
        if (c != winner && !c->common) continue;
        if (first_round && out_of_time(s, OVERTIME_SHARE, longest_trial_s(s, winner))) continue;
        const candidate before = *c;
        if (first_round) c->estimates.count = 0;
        time_candidate(s, c, shortened_points(s, c, INFINITY));
        if (s->ended) *c = before;
    }
}

/* The best of many times is biased low, so the winner is timed anew, in turns with the common choices. */
static void confirm(search *s, const candidate *winner) {
    double round_s = longest_trial_s(s, winner);
    for (size_t round = 0; round < MOST_CONFIRMATIONS; round++) {
        const double share = round < FEWEST_CONFIRMATIONS ? OVERTIME_SHARE : 1;
        if (out_of_time(s, share, round_s)) return;
        const double start_s = now_s(s);
        run_confirmation_round(s, winner, round == 0);
        round_s = now_s(s) - start_s;
    }
}

static bool is_confirmed(const search *s, const candidate *c) {
    return c->points == shortened_points(s, c, INFINITY) && c->estimates.count >= FEWEST_CONFIRMATIONS;
}

/* Whether each of its times is over a tie ahead of each of the other's, so that no one slow run decides. */
static bool always_beats(const candidate *c, const candidate *other) {
    for (size_t i = 0; i < c->estimates.count; i++)
        for (size_t k = 0; k < other->estimates.count; k++)
            if (is_time_within(other->estimates.at[k], c->estimates.at[i], TIE)) return false;
    return true;
}

/* Short jobs can mislead. Where samples differ in length, they flatter a launch of few threads. So a common
 * choice that always beat the winner in the confirmation takes its place. */
static const candidate *allow_upset(const search *s, const candidate *winner) {
    const candidate *best = winner;
    for (size_t i = 0; i < s->count && is_confirmed(s, winner); i++) {
        const candidate *c = &s->all[i];
        if (c->common && c->allowed && is_confirmed(s, c) && always_beats(c, best)) best = c;
    }
    if (best == winner) return winner;
    for (size_t i = 0; i < s->count; i++) s->all[i].ties = &s->all[i] == best;
    return best;
}

static shortlist list_allowed(candidate *all, size_t count) {
    shortlist list = {allocate(count, sizeof(candidate *)), 0};
    for (size_t i = 0; i < count; i++) {
        if (!all[i].allowed) continue;
        list.at[list.count] = &all[i];
        list.count++;
    }
    return list;
}

static candidate *choose_winner(search *s, shortlist *list) {
    if (!list->count) return NULL;
    /* A first look at the rate, on the shortest job, sets the length of the others. */
    time_candidate(s, list->at[0], shortened_points(s, list->at[0], 0));
    run_survey(s, list);
    rank_timed(list);
    if (!list->count) return NULL;
    narrow_down(s, list);
    return settle_ties(list);
}

const candidate *search_launches(candidate *all, size_t count, const search_goal *goal,
                                 const search_device *target) {
    search s = {
        .all = all,
        .count = count,
        .goal = *goal,
        .target = target,
        .point_s = INFINITY,
        .stream_s = INFINITY,
        .best_s = INFINITY,
    };
    s.start_s = now_s(&s);
    shortlist list = list_allowed(all, count);
    const candidate *winner = choose_winner(&s, &list);
    free(list.at);
    if (!winner) return NULL;
    confirm(&s, winner);
    return allow_upset(&s, winner);
}
