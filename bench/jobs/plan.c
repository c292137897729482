#include "bench/jobs/plan.h"

#include "bench/jobs/describe.h"
#include "bench/stats/random.h"
#include "cpu/cpu.h"
#include "cpu/kernels.h"

#include <inttypes.h>
#include <stdlib.h>

enum { GRID_FOR_POINTS_PER_THREAD = 1024 }; /* the tutorials' choice */

/* One experiment for one subject on one device. */
typedef struct {
    const experiment *experiment;
    const user_sampler *sampler; /* NULL for pi */
    const device_info *info;
    uint32_t multiprocessors; /* of the device, or for a CPU of the first GPU */
    const axis *users_axes;
    axis axes[AXIS_COUNT]; /* the user's where given, and otherwise the experiment's */
    plan_item pattern;     /* what all of its items share */
} expansion;

/* One value of each axis. An axis that has none gives 0. */
typedef struct {
    axis_value of[AXIS_COUNT];
} combination;

static bool user_gave_size(const axis *users_axes) {
    return users_axes[AXIS_POINTS].count || users_axes[AXIS_POINTS_PER_THREAD].count;
}

static bool set_points(const expansion *self, uint64_t points, uint32_t ranks, job *j, error *err) {
    if (self->sampler && !user_gave_size(self->users_axes))
        points = max_u64(points * self->sampler->facts.default_points / PRESET_SAMPLER_POINTS, 1);
    const uint64_t copies = self->experiment->points_for_each_rank ? ranks : 1;
    if (points > JOB_MAX_POINTS / copies)
        return fail(err, STATUS_USAGE, "--points for each of %u ranks makes more than 2^62 points; lower it",
                    ranks);
    j->points = points * copies;
    if (!j->grid) j->grid = job_default_grid(j->points, j->block);
    return job_check(j, err);
}

static bool set_points_per_thread(uint64_t each, job *j, error *err) {
    if (!j->grid) j->grid = GRID_FOR_POINTS_PER_THREAD;
    if (!job_check(j, err)) return false;
    if (each > JOB_MAX_POINTS / job_streams(j))
        return fail(err, STATUS_USAGE,
                    "--points-per-thread %" PRIu64 " on %" PRIu64
                    " streams makes more than 2^62 points; lower it",
                    each, job_streams(j));
    j->points = each * job_streams(j);
    return true;
}

static bool make_job(const expansion *self, const combination *values, uint32_t ranks, job *j, error *err) {
    const axis_value grid = values->of[AXIS_GRID];
    if (grid.per_multiprocessor && !self->multiprocessors)
        return fail(err, STATUS_USAGE,
                    "--grid %" PRIu64 "sm needs a GPU among the devices; give a number of blocks",
                    grid.value);
    *j = (job){.rng = (rng_id)values->of[AXIS_RNG].value,
               .precision = (precision_id)values->of[AXIS_PRECISION].value,
               .seed = values->of[AXIS_SEED].value,
               .grid = axis_grid(grid, self->multiprocessors),
               .block = values->of[AXIS_BLOCK].value,
               .sampler = self->sampler,
               .math = (math_id)values->of[AXIS_MATH].value};
    const uint64_t each = values->of[AXIS_POINTS_PER_THREAD].value;
    if (each) return set_points_per_thread(each, j, err);
    return set_points(self, values->of[AXIS_POINTS].value, ranks, j, err);
}

/* A user may ask for more threads than there are cores. A preset gets no more than the machine has. */
static uint32_t threads_for(const expansion *self, uint32_t wanted) {
    if (!wanted) return self->info->threads;
    if (self->users_axes[AXIS_THREADS].count) return cpu_threads_granted(wanted);
    return (uint32_t)min_u64(wanted, self->info->threads);
}

/* A preset's values give way to what the machine has. A user's have been checked. */
static config fit_to_device(const expansion *self, const combination *values) {
    const device_info *info = self->info;
    const uint64_t ranks = values->of[AXIS_RANKS].value;
    const isa_id isa = (isa_id)values->of[AXIS_ISA].value;
    const gpu_path_id path = (gpu_path_id)values->of[AXIS_PATH].value;
    config c = {.kernel = (kernel_id)values->of[AXIS_KERNEL].value,
                .ranks = ranks ? (uint32_t)min_u64(ranks, info->ranks) : info->ranks};
    if (!info->gpu) {
        c.threads = threads_for(self, (uint32_t)values->of[AXIS_THREADS].value);
        c.isa = cpu_kernels_for(isa) ? isa : info->isa;
    } else if (c.kernel == KERNEL_TUNED) {
        c.path = path == PATH_BEST ? info->path : path;
    }
    return c;
}

static bool add_item(plan *p, const expansion *self, const combination *values, error *err) {
    plan_item item = self->pattern;
    item.config = fit_to_device(self, values);
    if (!device_runs(self->info, item.config.kernel, self->sampler)) return true;
    if (!make_job(self, values, item.config.ranks, &item.config.job, err)) return false;
    /* A preset asks for fast math only where it changes something. */
    const bool presets_fast_math = self->experiment->axes[AXIS_MATH] && !self->users_axes[AXIS_MATH].count;
    if (presets_fast_math && item.config.job.precision == PRECISION_DOUBLE) return true;
    item.place = p->count;
    p->items = grow(p->items, p->count, sizeof *p->items);
    p->items[p->count] = item;
    p->count++;
    return true;
}

static bool axis_matters(const expansion *self, axis_id id) {
    if (id == AXIS_THREADS || id == AXIS_ISA) return !self->info->gpu;
    if (id == AXIS_PATH) return self->info->gpu;
    if (id == AXIS_MATH) return self->sampler;
    return true;
}

static size_t axis_length(const expansion *self, axis_id id) {
    return axis_matters(self, id) ? self->axes[id].count : 0;
}

/* The last axis changes fastest. */
static combination nth_combination(const expansion *self, size_t n) {
    combination values = {0};
    for (int id = AXIS_COUNT - 1; id >= 0; id--) {
        const size_t length = axis_length(self, (axis_id)id);
        if (!length) continue;
        values.of[id] = self->axes[id].values[n % length];
        n /= length;
    }
    return values;
}

static bool add_combinations(plan *p, const expansion *self, error *err) {
    double count = 1;
    for (axis_id id = 0; id < AXIS_COUNT; id++) count *= (double)max_u64(axis_length(self, id), 1);
    if (count + (double)p->count > MAX_CONFIGURATIONS)
        return fail(err, STATUS_USAGE,
                    "the axes make %.15g configurations, more than the limit of %s; shorten their lists",
                    count + (double)p->count, show_count(MAX_CONFIGURATIONS).text);
    for (size_t n = 0; n < (size_t)count; n++) {
        const combination values = nth_combination(self, n);
        if (!add_item(p, self, &values, err)) return false;
    }
    return true;
}

/* Points and points per thread are one choice, so the user's word on either replaces a preset's on both. */
static bool user_replaces(const axis *users_axes, axis_id id) {
    if (id == AXIS_POINTS || id == AXIS_POINTS_PER_THREAD) return user_gave_size(users_axes);
    return users_axes[id].count;
}

static bool add_experiment(plan *p, expansion *self, error *err) {
    const axis *users = self->users_axes;
    /* Only the core's own jobs are known to be short enough to be measured whatever the budget. */
    if (user_gave_size(users) || users[AXIS_GRID].count || users[AXIS_BLOCK].count)
        self->pattern.tier = (tier_id)max_u64(self->pattern.tier, TIER_QUICK);
    axis own[AXIS_COUNT] = {{0}};
    for (axis_id id = 0; id < AXIS_COUNT; id++) {
        const char *text = self->experiment->axes[id] ? self->experiment->axes[id] : axis_kinds[id].fallback;
        if (user_replaces(users, id)) {
            self->axes[id] = users[id];
        } else if (text) {
            axis_parse(id, text, &own[id], err);
            self->axes[id] = own[id];
        }
    }
    if (!err->status) add_combinations(p, self, err);
    axes_free(own);
    return !err->status;
}

static uint32_t multiprocessors_for_grids(const plan_request *request, const device_info *info) {
    if (info->gpu) return info->multiprocessors;
    for (size_t d = 0; d < request->device_count; d++)
        if (request->devices[d]->info.gpu) return request->devices[d]->info.multiprocessors;
    return 0;
}

static bool add_subject(plan *p, const plan_request *request, uint32_t device, const user_sampler *subject,
                        error *err) {
    const device_info *info = &request->devices[device]->info;
    const experiment *experiments = preset_experiments(request->preset, subject);
    for (size_t i = 0; experiments[i].charts; i++) {
        const experiment *e = &experiments[i];
        const bool for_this_device = e->on & (info->gpu ? ON_GPU : ON_CPU);
        if (e->tier > request->preset->last_tier || !for_this_device) continue;
        expansion one = {e,
                         subject,
                         info,
                         multiprocessors_for_grids(request, info),
                         request->axes,
                         .pattern = {.device = device, .tier = e->tier, .experiments = UINT64_C(1) << i}};
        if (!add_experiment(p, &one, err)) return false;
    }
    return true;
}

typedef struct {
    config_key key;
    plan_item *item;
} keyed_item;

static int by_key_then_place(const void *first, const void *second) {
    const keyed_item *a = first, *b = second;
    const int order = key_order_configuration(&a->key, &b->key);
    return order ? order : order_of(a->item->place, b->item->place);
}

/* The CPU has no blocks, so its launches differ only in their streams. */
static keyed_item *sort_by_key(const plan *p, const plan_request *request) {
    keyed_item *sorted = allocate(p->count, sizeof *sorted);
    for (size_t i = 0; i < p->count; i++) {
        plan_item *item = &p->items[i];
        const device_info *info = &request->devices[item->device]->info;
        sorted[i] = (keyed_item){describe_as_key(info, &item->config), item};
        if (info->gpu) continue;
        sorted[i].key.grid = job_streams(&item->config.job);
        sorted[i].key.block = 1;
    }
    qsort(sorted, p->count, sizeof *sorted, by_key_then_place);
    return sorted;
}

/* The first of equal items takes over the others' experiments, and the others are dropped. */
static void merge_repeats(plan *p, const plan_request *request) {
    keyed_item *sorted = sort_by_key(p, request);
    const keyed_item *first = sorted;
    for (size_t i = 1; i < p->count; i++) {
        if (key_order_configuration(&first->key, &sorted[i].key) != 0) {
            first = &sorted[i];
            continue;
        }
        plan_item *repeat = sorted[i].item;
        if (repeat->config.job.block != first->item->config.job.block) p->same_jobs++;
        first->item->tier = (tier_id)min_u64(first->item->tier, repeat->tier);
        first->item->experiments |= repeat->experiments;
        repeat->experiments = 0;
    }
    free(sorted);
    size_t kept = 0;
    for (size_t i = 0; i < p->count; i++) {
        if (!p->items[i].experiments) continue;
        p->items[kept] = p->items[i];
        kept++;
    }
    p->count = kept;
}

bool plan_make(plan *p, const plan_request *request, error *err) {
    *p = (plan){.preset = request->preset};
    if (!plan_check_request(request, err)) return false;
    for (uint32_t d = 0; d < request->device_count; d++)
        for (size_t s = 0; s < request->subjects->count; s++)
            if (!add_subject(p, request, d, request->subjects->at[s], err)) return false;
    merge_repeats(p, request);
    return true;
}

static uint64_t shuffled_place(const plan_item *item) {
    uint64_t state = item->place;
    return random_next(&state);
}

static int by_device_tier_and_chance(const void *first, const void *second) {
    const plan_item *a = first, *b = second;
    if (a->device != b->device) return order_of(a->device, b->device);
    if (a->tier != b->tier) return order_of(a->tier, b->tier);
    return order_of(shuffled_place(a), shuffled_place(b));
}

void plan_shuffle(plan *p) {
    if (p->count) qsort(p->items, p->count, sizeof *p->items, by_device_tier_and_chance);
}

char *plan_experiments(const plan *p, const plan_item *item) {
    const experiment *experiments = preset_experiments(p->preset, item->config.job.sampler);
    char *words = text_format("%s", "");
    for (size_t i = 0; experiments[i].charts; i++) {
        const char *charts = experiments[i].charts;
        const bool wants_item = item->experiments & (UINT64_C(1) << i);
        if (wants_item && *charts && !text_has_word(words, charts))
            text_append(&words, "%s%s", *words ? " " : "", charts);
    }
    return words;
}
