#include "bench/report/crossover.h"

#include "bench/report/words.h"
#include "bench/results/best.h"

#include <math.h>

/* Sizes are tried in steps of 6%, which is finer than the one digit that is shown. */
enum { STEPS_IN_DECADE = 40 };
/* How far beyond the smallest job a GPU may still overtake. No job is larger. */
enum { MOST_DECADES = 16 };
/* A generator's lead counts if it lasts until jobs this many times as large: one step of a preset's sizes. */
#define SHORTEST_SPAN 3.0

const slice_rule by_job_size = {
    {"size"}, BY_POINTS, {HOLD(DEFAULT_GRID) | HOLD(BLOCK), HOLD(GRID) | HOLD(BLOCK)}};

/* Results that have `size` rows for only one generator still have `points` rows for all. */
static const slice_rule generators_by_size = {
    {"size", "points"}, BY_POINTS, {HOLD(DEFAULT_GRID) | HOLD(BLOCK), HOLD(GRID) | HOLD(BLOCK)}};

static double least_points(const row_list *line) { return (double)line->at[0]->points; }
static double most_points(const row_list *line) { return (double)line->at[line->count - 1]->points; }
static double size_at(double least, int step) { return least * pow(10, (double)step / STEPS_IN_DECADE); }

double crossover_seconds(const row_list *line, double points, objective_id objective) {
    size_t next = 1;
    while (next + 1 < line->count && (double)line->at[next]->points < points) next++;
    const row *before = line->at[next - 1];
    const row *after = line->at[next];
    const double before_s = best_time(before, objective).median;
    const double after_s = best_time(after, objective).median;
    if (points > (double)after->points)
        return after_s + (points - (double)after->points) / after->points_per_s;
    const double share =
        log(points / (double)before->points) / log((double)after->points / (double)before->points);
    return before_s * pow(after_s / before_s, share);
}

static const slice_line *quickest_line(const slice *lines, double points, objective_id objective) {
    const slice_line *quickest = NULL;
    double least_s = INFINITY;
    for (const slice_line *line = lines->lines; line < lines->lines + lines->count; line++) {
        if (!line->rows.count) continue;
        const double seconds = crossover_seconds(&line->rows, points, objective);
        if (quickest && seconds >= least_s) continue;
        quickest = line;
        least_s = seconds;
    }
    return quickest;
}

/* A generator takes the lead only once it is ahead by more than a tie, so that noise makes no spans. */
static bool takes_lead(const generator_spans *found, const slice_line *line, double points,
                       objective_id objective) {
    if (!found->span_count) return true;
    const row_list *leader = &found->spans[found->span_count - 1].quickest->rows;
    return !words_is_tie(leader->at[0], crossover_seconds(leader, points, objective),
                         crossover_seconds(&line->rows, points, objective));
}

/* A lead that was too brief to advise on, or one more than there is room for, gives way to the new one. */
static void add_span(generator_spans *found, const slice_line *quickest, double points) {
    if (found->span_count > 1) {
        const bool brief = points < SHORTEST_SPAN * found->spans[found->span_count - 1].from;
        if (brief || found->span_count == MOST_SPANS) found->span_count--;
    }
    if (found->span_count && found->spans[found->span_count - 1].quickest == quickest) return;
    found->spans[found->span_count].quickest = quickest;
    found->spans[found->span_count].from = points;
    found->span_count++;
}

generator_spans crossover_generators(const scope *s, const source *device, int kernel, int precision) {
    generator_spans found = {0};
    for (int rng = 0; rng < RNG_COUNT; rng++)
        slice_add(&found.lines, device, kernel, pair_of(rng, precision));
    slice_cut(&found.lines, &generators_by_size);

    double least = 0;
    double most = INFINITY;
    size_t measured = 0;
    for (size_t i = 0; i < found.lines.count; i++) {
        const row_list *rows = &found.lines.lines[i].rows;
        if (!rows->count) continue;
        least = fmax(least, least_points(rows));
        most = fmin(most, most_points(rows));
        measured++;
    }
    if (measured < 2) return found;

    for (int step = 0; size_at(least, step) <= most; step++) {
        const double points = size_at(least, step);
        const slice_line *quickest = quickest_line(&found.lines, points, s->objective);
        if (!takes_lead(&found, quickest, points, s->objective)) continue;
        add_span(&found, quickest, points);
    }
    return found;
}

/* The size from which the GPU, starting so much later, finishes first at every larger size; or NAN. */
static double stays_ahead_from(const overtaking *o, double delay_s) {
    double from = NAN;
    for (int step = 0; step < MOST_DECADES * STEPS_IN_DECADE; step++) {
        const double points = size_at(o->least_points, step);
        const double gpu_s = crossover_seconds(&o->gpu->rows, points, OBJECTIVE_TOTAL) + delay_s;
        const bool ahead = gpu_s < crossover_seconds(&o->cpu->rows, points, OBJECTIVE_TOTAL);
        if (!ahead) from = NAN;
        if (ahead && isnan(from)) from = points;
    }
    return from;
}

static bool has_both_lines(const slice *lines) {
    return lines->lines[0].rows.count && lines->lines[1].rows.count;
}

overtaking crossover_overtaking(const scope *s, const source *gpu) {
    overtaking o = {0};
    const source *cpu = scope_cpu_beside(s, gpu);
    if (!cpu) return o;
    /* The recommended pair is tried first. */
    const row *choice = scope_choice(s, gpu);
    for (int i = 0; i < PAIR_COUNT; i++) {
        const int pair = (row_pair(choice) + i) % PAIR_COUNT;
        slice_free(&o.lines);
        slice_add(&o.lines, gpu, choice->kernel, pair);
        slice_add(&o.lines, cpu, KERNEL_TUNED, pair);
        slice_cut(&o.lines, &by_job_size);
        if (has_both_lines(&o.lines)) break;
    }
    if (!has_both_lines(&o.lines)) return o;

    o.gpu = &o.lines.lines[0];
    o.cpu = &o.lines.lines[1];
    o.startup_s = o.gpu->rows.at[0]->startup_s;
    o.least_points = fmax(least_points(&o.gpu->rows), least_points(&o.cpu->rows));
    o.most_points = fmin(most_points(&o.gpu->rows), most_points(&o.cpu->rows));
    o.warm_points = stays_ahead_from(&o, 0);
    o.cold_points = stays_ahead_from(&o, o.startup_s);
    return o;
}
