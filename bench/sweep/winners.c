#include "bench/sweep/winners.h"

#include "bench/results/best.h"

#include <stdlib.h>

/* A winner is measured again with another seed, so that its row is a configuration of its own. */
#define SEED_BITS_TO_FLIP 0x5eed00000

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

size_t winners_expected(const plan *p, uint32_t device) {
    group_list groups = {0};
    for (size_t i = 0; i < p->count; i++)
        if (p->items[i].device == device) note_group(&groups, &p->items[i].config);
    free(groups.at);
    return groups.count;
}

/* A sampler's launches are mapped on a shorter job than the one that is quoted. */
static uint64_t points_of_map(const row_list *rows) {
    for (size_t i = 0; i < rows->count; i++)
        if (text_has_word(rows->at[i]->experiment, "block")) return rows->at[i]->points;
    return 0;
}

static bool choose_in_group(const measured_launches *launches, const config *group, winner *chosen) {
    row_list rows = {0};
    for (size_t i = 0; i < launches->count; i++)
        if (config_same_kernel(&launches->configs[i], group)) row_list_add(&rows, &launches->rows[i]);
    const uint64_t quoted_points = best_points(&rows);
    const row *best = best_at(&rows, group->job.sampler ? points_of_map(&rows) : quoted_points);
    free((void *)rows.at);
    if (!best) return false;
    chosen->config = launches->configs[best - launches->rows];
    chosen->config.job.points = quoted_points;
    chosen->config.job.seed ^= SEED_BITS_TO_FLIP;
    chosen->job_s = best->total.median * (double)quoted_points / (double)best->points;
    error unusable_seed = {0};
    return job_check(&chosen->config.job, &unusable_seed);
}

static int by_kernel_and_job(const void *first, const void *second) {
    const config *a = first, *b = second;
    return a->kernel == b->kernel ? job_order(&a->job, &b->job) : order_of(a->kernel, b->kernel);
}

size_t winners_choose(const measured_launches *launches, winner **chosen) {
    group_list groups = {0};
    for (size_t i = 0; i < launches->count; i++) note_group(&groups, &launches->configs[i]);
    if (groups.count) qsort(groups.at, groups.count, sizeof *groups.at, by_kernel_and_job);
    *chosen = allocate(groups.count, sizeof **chosen);
    size_t count = 0;
    for (size_t i = 0; i < groups.count; i++) {
        const bool found = choose_in_group(launches, &groups.at[i], &(*chosen)[count]);
        if (found) count++;
    }
    free(groups.at);
    return count;
}
