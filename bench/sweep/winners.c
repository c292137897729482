#include "bench/sweep/winners.h"

#include "bench/results/best.h"

#include <stdlib.h>

/* A winner is measured again with another seed, so that its row is a configuration of its own. */
#define SEED_BITS_TO_FLIP 0x5eed00000
#define LEAST_GAIN 0.005 /* separate runs of one launch differ by about this share */

void winners_add_launch(measured_launches *launches, const row *r, const config *c) {
    launches->rows = grow(launches->rows, launches->count, sizeof *launches->rows);
    launches->configs = grow(launches->configs, launches->count, sizeof *launches->configs);
    launches->rows[launches->count] = *r;
    launches->configs[launches->count] = *c;
    launches->count++;
}

void winners_free_launches(measured_launches *launches) {
    free(launches->rows);
    free(launches->configs);
    *launches = (measured_launches){0};
}

/* naive is there to be looked at, not tuned. */
static bool is_worth_tuning(const config *c) {
    return c->kernel == KERNEL_CURAND || c->kernel == KERNEL_TUNED;
}

/* Configurations that each stand for one kernel. */
typedef struct {
    config *at;
    size_t count;
} group_list;

static void note_group(group_list *groups, const config *c) {
    if (!is_worth_tuning(c)) return;
    for (size_t i = 0; i < groups->count; i++)
        if (config_same_kernel(&groups->at[i], c)) return;
    groups->at = grow(groups->at, groups->count, sizeof *groups->at);
    groups->at[groups->count] = *c;
    groups->count++;
}

size_t winners_expected(const plan *p, uint32_t device, bool of_samplers) {
    group_list groups = {0};
    for (size_t i = 0; i < p->count; i++) {
        const plan_item *item = &p->items[i];
        const bool is_sampler = item->config.job.sampler;
        if (item->device == device && is_sampler == of_samplers) note_group(&groups, &item->config);
    }
    free(groups.at);
    return groups.count;
}

/* A sampler's launches are mapped on a shorter job than the one that is quoted. */
static uint64_t points_of_map(const row_list *rows) {
    for (size_t i = 0; i < rows->count; i++)
        if (text_has_word(rows->at[i]->experiment, "block")) return rows->at[i]->points;
    return 0;
}

/* Counting grows with the job, and seeding does not. */
static double whole_job_s(const row *r, uint64_t points) {
    return r->total.median + r->time.median * ((double)points / (double)r->points - 1);
}

/* Of the launches that ran the same job as the best at counting, one whose whole job of `points` would be
 * clearly quicker; or NULL. */
static const row *quicker_for_whole_job(const row_list *rows, const row *at_counting, uint64_t points) {
    const row *quickest = NULL;
    double least_s = (1 - LEAST_GAIN) * whole_job_s(at_counting, points);
    for (size_t i = 0; i < rows->count; i++) {
        const row *r = rows->at[i];
        if (r->points != at_counting->points || whole_job_s(r, points) >= least_s) continue;
        quickest = r;
        least_s = whole_job_s(r, points);
    }
    return quickest;
}

typedef struct {
    winner *at;
    size_t count;
} winner_list;

static void add_winner(winner_list *winners, winner chosen, uint64_t points) {
    chosen.config.job.points = points;
    chosen.config.job.seed ^= SEED_BITS_TO_FLIP;
    error unusable_seed = {0};
    if (!job_check(&chosen.config.job, &unusable_seed)) return;
    winners->at = grow(winners->at, winners->count, sizeof *winners->at);
    winners->at[winners->count] = chosen;
    winners->count++;
}

/* Pi's launches have all run the quoted job, so its rows already show the best for the whole job. */
static void choose_in_group(const measured_launches *launches, const config *group, winner_list *winners) {
    row_list rows = {0};
    for (size_t i = 0; i < launches->count; i++)
        if (config_same_kernel(&launches->configs[i], group)) row_list_add(&rows, &launches->rows[i]);
    const uint64_t points = best_points(&rows);
    const row *best = best_at(&rows, group->job.sampler ? points_of_map(&rows) : points);
    if (best) {
        const double job_s = whole_job_s(best, points);
        add_winner(winners, (winner){launches->configs[best - launches->rows], job_s}, points);
        const row *quicker = group->job.sampler ? quicker_for_whole_job(&rows, best, points) : NULL;
        if (quicker)
            add_winner(winners, (winner){launches->configs[quicker - launches->rows], job_s, true}, points);
    }
    free((void *)rows.at);
}

/* Time may run out on a sampler's long jobs, so the quickest, which the advice is about, come first. */
static int by_turn(const void *first, const void *second) {
    const winner *a = first, *b = second;
    const bool a_is_sampler = a->config.job.sampler, b_is_sampler = b->config.job.sampler;
    if (a_is_sampler != b_is_sampler) return order_of(a_is_sampler, b_is_sampler);
    if (a_is_sampler && a->job_s != b->job_s) return a->job_s < b->job_s ? -1 : 1;
    if (a->config.kernel != b->config.kernel) return order_of(a->config.kernel, b->config.kernel);
    if (a->for_whole_job != b->for_whole_job) return order_of(a->for_whole_job, b->for_whole_job);
    return job_order(&a->config.job, &b->config.job);
}

size_t winners_choose(const measured_launches *launches, winner **chosen) {
    group_list groups = {0};
    for (size_t i = 0; i < launches->count; i++) note_group(&groups, &launches->configs[i]);
    winner_list winners = {0};
    for (size_t i = 0; i < groups.count; i++) choose_in_group(launches, &groups.at[i], &winners);
    free(groups.at);
    if (winners.count) qsort(winners.at, winners.count, sizeof *winners.at, by_turn);
    *chosen = winners.at;
    return winners.count;
}
