#include "bench/compare/changes.h"

#include "bench/compare/differences.h"
#include "bench/compare/edits.h"

#include <math.h>
#include <stdlib.h>

enum {
    /* A sweep is shuffled, so this many rows are spread over the run, and no one bad moment holds them. */
    FEWEST_SPREAD_ROWS = 5,
    /* Neighbours do not slow all code alike, but they do not slow one kernel this much more than the rest. */
    UNEVEN_SLOWING = 3,
};

/* Leaves `work` with no matches if the two sides have no job in common. */
static void match_work(work_change *work, const row_list *base, const row_list *other) {
    work->rows = matching_resized(base, other);
    if (work->rows.matches.count) {
        work->lead = work->rows.matches.at[0];
        return;
    }
    const uint64_t lead_points = matching_lead_points(base, other);
    if (!lead_points) return;
    if (text_equal(base->at[0]->device_name, other->at[0]->device_name))
        work->rows = matching_by_setup(base, other);
    work->row_by_row = work->rows.matches.count > 0;
    if (work->row_by_row) {
        work->lead = matching_best(base, other, lead_points, TIMED_COUNTING);
        return;
    }
    work->rows = matching_by_workload(base, other);
    for (size_t i = 0; i < work->rows.matches.count; i++) {
        const match m = work->rows.matches.at[i];
        if (i == 0 || m.base->points <= lead_points) work->lead = m;
    }
}

static void add_work(device_change *device, int kernel, int pair) {
    const row_list base = matching_rows_of(device->base, kernel, pair);
    const row_list other = matching_rows_of(device->other, kernel, pair);
    work_change work = {.kernel = kernel, .pair = pair};
    match_work(&work, &base, &other);
    if (!work.rows.matches.count) return;
    device->work = grow(device->work, device->work_count, sizeof *device->work);
    device->work[device->work_count] = work;
    device->work_count++;
}

match_list changes_judged_matches(const work_change *work) {
    return work->row_by_row ? work->rows.matches : (match_list){(match *)&work->lead, 1};
}

/* The first gauge of a sweep may be the odd one, so drift is taken from the run's usual value. */
static double usual_drift(const source *s) {
    double *drifts = allocate(s->sorted.count, sizeof *drifts);
    size_t count = 0;
    for (size_t i = 0; i < s->sorted.count; i++) {
        if (!(s->sorted.at[i]->drift > 0)) continue;
        drifts[count] = s->sorted.at[i]->drift;
        count++;
    }
    const double usual = stats_median(drifts, count);
    free(drifts);
    return usual;
}

static double stray(double drift, double usual) { return drift > 0 ? fabs(log(drift / usual)) : 0; }

static double mean_drift(const match_list *matches, double base_usual, double other_usual) {
    double sum = 0;
    for (size_t i = 0; i < matches->count; i++) {
        const match m = matches->at[i];
        sum += hypot(stray(m.base->drift, base_usual), stray(m.other->drift, other_usual));
    }
    return sum / (double)matches->count;
}

/* How far some rows moved between the runs, as the sum of their squared logarithmic ratios. */
typedef struct {
    double squares;
    size_t rows;
} movement;

static void add_movement(movement *total, const match_list *matches) {
    for (size_t i = 0; i < matches->count; i++)
        total->squares += pow(log(matches->at[i].other->points_per_s / matches->at[i].base->points_per_s), 2);
    total->rows += matches->count;
}

/* Only a CPU has unseen neighbours, and they are suspected only where nothing else explains a change. */
static bool suspects_neighbours(const device_change *device, const match_list *matches) {
    if (device->base->gpu || device->other->gpu) return false;
    if (!text_equal(device->base->first->device_name, device->other->first->device_name)) return false;
    for (size_t i = 0; i < matches->count; i++)
        if (match_order_resources(matches->at[i].base, matches->at[i].other) != 0) return false;
    return true;
}

/* Neighbours slow everything, or everything for a while. So where the device's other rows held still, they
 * cannot have moved many rows of one kind. */
static double neighbours_effect(const match_list *matches, movement of_device) {
    const double most = -log(NEIGHBOURS_LEAVE);
    movement own = {0};
    add_movement(&own, matches);
    const size_t other_rows = of_device.rows - own.rows;
    if (own.rows < FEWEST_SPREAD_ROWS || other_rows < FEWEST_SPREAD_ROWS) return most;
    const double others_moved = sqrt(fmax(of_device.squares - own.squares, 0) / (double)other_rows);
    return fmin(most, UNEVEN_SLOWING * others_moved);
}

static void estimate_noise(device_change *device, double z, double base_usual, double other_usual) {
    movement of_device = {0};
    for (size_t i = 0; i < device->work_count; i++) {
        const match_list matches = changes_judged_matches(&device->work[i]);
        add_movement(&of_device, &matches);
    }
    for (size_t i = 0; i < device->work_count; i++) {
        work_change *work = &device->work[i];
        const match_list matches = changes_judged_matches(work);
        work->noise = (ratio_noise){.z = z, .drift = mean_drift(&matches, base_usual, other_usual)};
        if (!suspects_neighbours(device, &matches)) continue;
        /* A process that was seen on the later run's cores could have taken any part of them. */
        work->noise.neighbours = device->other->shared ? INFINITY : neighbours_effect(&matches, of_device);
    }
}

/* A slowdown comes before all else. A sure gain is news too, and comes before a doubt. */
static bool is_more_notable(interval a, interval b) {
    static const int ranks[] = {
        [RATIO_SLOWER] = 0, [RATIO_FASTER] = 1, [RATIO_UNCERTAIN] = 2, [RATIO_NO_DIFFERENCE] = 3};
    const int a_rank = ranks[ratio_judge(a)];
    const int b_rank = ranks[ratio_judge(b)];
    if (a_rank != b_rank) return a_rank < b_rank;
    return fabs(log(a.median)) > fabs(log(b.median));
}

/* Counting speaks for the work, unless the whole job says something else that matters more. */
static timed_part telling_part(const work_change *work) {
    if (isnan(work->counting.median)) return TIMED_WHOLE_JOB;
    if (isnan(work->whole_job.median)) return TIMED_COUNTING;
    const ratio_verdict whole = ratio_judge(work->whole_job);
    const bool is_change = whole == RATIO_SLOWER || whole == RATIO_FASTER;
    const bool same_story = whole == ratio_judge(work->counting) &&
                            work->whole_job.median >= work->counting.low &&
                            work->whole_job.median <= work->counting.high;
    if (!is_change || same_story) return TIMED_COUNTING;
    return is_more_notable(work->whole_job, work->counting) ? TIMED_WHOLE_JOB : TIMED_COUNTING;
}

static void measure_work(const device_change *device, work_change *work) {
    const match_list matches = changes_judged_matches(work);
    work->counting = ratio_of(&matches, TIMED_COUNTING, work->noise);
    const bool resized = work->lead.base->points != work->lead.other->points;
    if (work->row_by_row || resized) {
        work->whole_job = ratio_of(&matches, TIMED_WHOLE_JOB, work->noise);
    } else {
        const row_list base = matching_rows_of(device->base, work->kernel, work->pair);
        const row_list other = matching_rows_of(device->other, work->kernel, work->pair);
        const match best = matching_best(&base, &other, work->lead.base->points, TIMED_WHOLE_JOB);
        work->whole_job = ratio_of_match(best, TIMED_WHOLE_JOB, work->noise);
    }
    work->part = telling_part(work);
    work->ratio = work->part == TIMED_COUNTING ? work->counting : work->whole_job;
    work->verdict = ratio_judge(work->ratio);
}

static void measure_devices(changes *c) {
    const dataset *d = c->data;
    double *usual = allocate(d->source_count, sizeof *usual);
    for (size_t i = 0; i < d->source_count; i++) usual[i] = usual_drift(&d->sources[i]);
    size_t comparisons = 0;
    for (size_t i = 0; i < c->device_count; i++) comparisons += c->devices[i].work_count;
    const double z = ratio_z(comparisons);

    for (size_t i = 0; i < c->device_count; i++) {
        device_change *device = &c->devices[i];
        estimate_noise(device, z, usual[device->base - d->sources], usual[device->other - d->sources]);
        for (size_t k = 0; k < device->work_count; k++) measure_work(device, &device->work[k]);
        if (!row_is_pi(device->other->first)) device->edit = edits_examine(device);
    }
    free(usual);
}

changes changes_make(const dataset *d) {
    const counterpart_list all = counterparts_find(d);
    changes c = {.data = d,
                 .devices = allocate(all.count, sizeof *c.devices),
                 .alone.at = allocate(all.count, sizeof *c.alone.at)};
    for (size_t i = 0; i < all.count; i++) {
        const counterpart *found = &all.at[i];
        if (!found->base || !found->other) {
            c.alone.at[c.alone.count] = *found;
            c.alone.count++;
            continue;
        }
        device_change *device = &c.devices[c.device_count];
        c.device_count++;
        *device = (device_change){found->base, found->other, found->stands_for_base};
        for (int k = 0; k < KERNEL_COUNT; k++)
            for (int pair = 0; pair < PAIR_COUNT; pair++) add_work(device, (int)advice_order[k], pair);
    }
    free(all.at);
    measure_devices(&c);
    differences_find(&c);
    return c;
}

void changes_free(changes *c) {
    for (size_t i = 0; i < c->device_count; i++) {
        for (size_t k = 0; k < c->devices[i].work_count; k++) free(c->devices[i].work[k].rows.matches.at);
        free(c->devices[i].work);
    }
    for (size_t i = 0; i < c->difference_count; i++) {
        free(c->differences[i].before);
        free(c->differences[i].after);
    }
    free(c->differences);
    free(c->devices);
    free(c->alone.at);
}

const work_change *changes_find_work(const device_change *device, int kernel, int pair) {
    for (size_t i = 0; i < device->work_count; i++)
        if (device->work[i].kernel == kernel && device->work[i].pair == pair) return &device->work[i];
    return NULL;
}

const work_change *changes_most_notable(const device_change *device) {
    const work_change *most = NULL;
    for (size_t i = 0; i < device->work_count; i++)
        if (!most || is_more_notable(device->work[i].ratio, most->ratio)) most = &device->work[i];
    return most;
}
