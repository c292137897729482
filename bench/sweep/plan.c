#include "bench/sweep/plan.h"

#include "bench/stats/stats.h"
#include "bench/text/number.h"
#include "bench/text/text.h"
#include "cpu/cpu.h"
#include "cpu/kernels.h"

#include <inttypes.h>
#include <stdlib.h>

enum { GRID_FOR_POINTS_PER_THREAD = 1024 };

/* One experiment on one device. */
typedef struct {
    const experiment *experiment;
    const axis *user;
    axis axes[AXIS_COUNT];
    const device_info *info;
    uint32_t multiprocessors; /* of the device, or for a CPU of the first GPU */
    plan_item item;
} expansion;

static bool kernel_runs_on(kernel_id kernel, bool gpu) {
    return kernel == KERNEL_TUNED || (kernel != KERNEL_SCALAR) == gpu;
}

static bool make_job(const expansion *x, const axis_value *v, uint32_t ranks, job *j, error *err) {
    const uint64_t each = v[AXIS_POINTS_PER_THREAD].value,
                   scale = x->experiment->points_for_each_rank ? ranks : 1;
    *j = (job){(rng_id)v[AXIS_RNG].value, (precision_id)v[AXIS_PRECISION].value,
               v[AXIS_SEED].value,        v[AXIS_GRID].value,
               v[AXIS_BLOCK].value,       v[AXIS_POINTS].value};
    bool overflow = __builtin_mul_overflow(j->points, scale, &j->points);
    if (v[AXIS_GRID].per_multiprocessor && !x->multiprocessors)
        return fail(err, STATUS_USAGE,
                    "--grid %" PRIu64 "sm needs a GPU among the devices; give a number of blocks", j->grid);
    j->grid = axis_grid(v[AXIS_GRID], x->multiprocessors);
    if (!j->grid)
        j->grid = each ? GRID_FOR_POINTS_PER_THREAD : job_default_grid(max_u64(j->points, 1), j->block);
    if (!job_check(j, err)) return false;
    if (each) overflow = __builtin_mul_overflow(job_streams(j), each, &j->points);
    return (!overflow && j->points <= JOB_MAX_POINTS) ||
           fail(err, STATUS_USAGE,
                "--points-per-thread %" PRIu64 " on %" PRIu64
                " streams makes more than 2^62 points; lower it",
                each, job_streams(j));
}

/* A preset's values give way to what the machine has. A user's have been checked. */
static bool add_item(plan *p, const expansion *x, const axis_value *v, error *err) {
    const device_info *info = x->info;
    plan_item item = x->item;
    config *c = &item.config;
    c->kernel = (kernel_id)v[AXIS_KERNEL].value;
    if (!kernel_runs_on(c->kernel, info->gpu)) return true;
    c->ranks = (uint32_t)min_u64(v[AXIS_RANKS].value ? v[AXIS_RANKS].value : info->ranks, info->ranks);
    if (!info->gpu) {
        const uint32_t threads = (uint32_t)v[AXIS_THREADS].value;
        const bool too_many =
            threads > info->threads && x->axes[AXIS_THREADS].values != x->user[AXIS_THREADS].values;
        c->threads = !threads || too_many ? info->threads : cpu_threads_granted(threads);
        c->isa = cpu_kernels_for((isa_id)v[AXIS_ISA].value) ? (isa_id)v[AXIS_ISA].value : info->isa;
    } else if (c->kernel == KERNEL_TUNED) {
        c->path = v[AXIS_PATH].value ? (gpu_path_id)v[AXIS_PATH].value : info->path;
    }
    if (!make_job(x, v, c->ranks, &c->job, err)) return false;
    item.place = p->count;
    p->items = grow(p->items, p->count, sizeof *p->items);
    p->items[p->count++] = item;
    return true;
}

static bool matters_on(axis_id id, bool gpu) {
    return gpu ? id != AXIS_THREADS && id != AXIS_ISA : id != AXIS_PATH;
}

static size_t axis_length(const expansion *x, axis_id id) {
    return matters_on(id, x->info->gpu) ? max_u64(x->axes[id].count, 1) : 1;
}

static bool expand(plan *p, const expansion *x, error *err) {
    double combinations = 1;
    for (axis_id id = 0; id < AXIS_COUNT; id++) combinations *= (double)axis_length(x, id);
    if (combinations + (double)p->count > MAX_CONFIGURATIONS)
        return fail(err, STATUS_USAGE,
                    "the axes make %.15g configurations, more than the limit of %s; shorten their lists",
                    combinations + (double)p->count, show_count(MAX_CONFIGURATIONS).text);
    for (size_t n = 0; n < (size_t)combinations; n++) {
        axis_value v[AXIS_COUNT] = {{0}};
        size_t rest = n;
        for (int id = AXIS_COUNT; id--; rest /= axis_length(x, (axis_id)id))
            if (x->axes[id].count) v[id] = x->axes[id].values[rest % axis_length(x, (axis_id)id)];
        if (!add_item(p, x, v, err)) return false;
    }
    return true;
}

/* Points and points per thread are one choice, so the user's word on either replaces a preset's on both. */
static bool expand_experiment(plan *p, expansion *x, error *err) {
    const bool sized = x->user[AXIS_POINTS].count || x->user[AXIS_POINTS_PER_THREAD].count;
    axis parsed[AXIS_COUNT] = {{0}};
    bool ok = true;
    /* Only the core's own jobs are known to be short enough to be measured whatever the budget. */
    if (sized || x->user[AXIS_GRID].count || x->user[AXIS_BLOCK].count)
        x->item.tier = (tier_id)max_u64(x->item.tier, TIER_QUICK);
    for (axis_id id = 0; id < AXIS_COUNT && ok; id++) {
        const bool replaced =
            x->user[id].count || (sized && (id == AXIS_POINTS || id == AXIS_POINTS_PER_THREAD));
        const char *text = x->experiment->axes[id] ? x->experiment->axes[id] : axis_kinds[id].fallback;
        if (!replaced && text) ok = axis_parse(id, text, &parsed[id], err);
        x->axes[id] = replaced ? x->user[id] : parsed[id];
    }
    ok = ok && expand(p, x, err);
    axes_free(parsed);
    return ok;
}

static bool check_kernels(const axis *kernels, const device_info *const *devices, size_t count, error *err) {
    for (size_t k = 0; k < kernels->count; k++) {
        const kernel_id kernel = (kernel_id)kernels->values[k].value;
        bool runs = false;
        for (size_t d = 0; d < count; d++) runs |= kernel_runs_on(kernel, devices[d]->gpu);
        if (!runs)
            return fail(err, STATUS_USAGE,
                        "--kernel %s needs %s among the devices; use tuned, or see pibench info",
                        kernel_names[kernel], kernel == KERNEL_SCALAR ? "the CPU" : "a GPU");
    }
    return true;
}

static bool check_axes(const axis *axes, const device_info *const *devices, size_t count, error *err) {
    for (size_t i = 0; i < axes[AXIS_ISA].count; i++) {
        const isa_id isa = (isa_id)axes[AXIS_ISA].values[i].value;
        if (isa && !cpu_kernels_for(isa))
            return fail(err, STATUS_USAGE, "--isa %s is not on this CPU; its widest is %s", isa_names[isa],
                        isa_names[cpu_best_isa()]);
    }
    for (size_t i = 0; i < axes[AXIS_RANKS].count; i++)
        if (axes[AXIS_RANKS].values[i].value > devices[0]->ranks)
            return fail(err, STATUS_USAGE,
                        "--ranks %" PRIu64
                        " is more than the %u running; start more with mpirun and pibench-mpi",
                        axes[AXIS_RANKS].values[i].value, devices[0]->ranks);
    return check_kernels(&axes[AXIS_KERNEL], devices, count, err);
}

#define KEYS(i)                                                                                              \
    (uint64_t[]) {                                                                                           \
        (i)->device, (i)->config.kernel, (i)->config.job.rng, (i)->config.job.precision,                     \
            (i)->config.job.seed, (i)->config.job.points, job_streams(&(i)->config.job),                     \
            (i)->config.threads, (i)->config.isa, (i)->config.path, (i)->config.ranks,                       \
            (i)->config.threads ? 0 : (i)->config.job.block, (i)->place                                      \
    }
enum { KEY_COUNT = 13 };

static int by_configuration(const void *a, const void *b) {
    return order_of_keys(KEYS((const plan_item *)a), KEYS((const plan_item *)b), KEY_COUNT);
}

static int by_place(const void *a, const void *b) {
    return order_of(((const plan_item *)a)->place, ((const plan_item *)b)->place);
}

static void merge_repeats(plan *p) {
    if (!p->count) return;
    qsort(p->items, p->count, sizeof *p->items, by_configuration);
    plan_item *kept = p->items;
    for (const plan_item *item = kept + 1; item < p->items + p->count; item++) {
        if (order_of_keys(KEYS(item), KEYS(kept), KEY_COUNT - 1)) *++kept = *item;
        p->same_jobs += item->config.job.block != kept->config.job.block;
        kept->experiments |= item->experiments;
        kept->tier = (tier_id)min_u64(kept->tier, item->tier);
    }
    p->count = (size_t)(kept - p->items) + 1;
    qsort(p->items, p->count, sizeof *p->items, by_place);
}

bool plan_make(plan *p, const preset *from, const axis *axes, const device_info *const *devices, size_t count,
               error *err) {
    *p = (plan){.preset = from};
    if (!check_axes(axes, devices, count, err)) return false;
    uint32_t first_gpus = 0;
    for (size_t d = count; d--;)
        if (devices[d]->gpu) first_gpus = devices[d]->multiprocessors;
    for (uint32_t d = 0; d < count; d++)
        for (const experiment *e = from->experiments; e->charts; e++) {
            const device_info *info = devices[d];
            expansion x = {
                e, axes, .info = info, .multiprocessors = info->gpu ? info->multiprocessors : first_gpus,
                .item = {
                    .device = d, .tier = e->tier, .experiments = UINT64_C(1) << (e - from->experiments)}};
            if (e->tier <= from->last_tier && e->on & (info->gpu ? ON_GPU : ON_CPU) &&
                !expand_experiment(p, &x, err))
                return false;
        }
    merge_repeats(p);
    return true;
}

static int by_lot(const void *first, const void *second) {
    const plan_item *a = first, *b = second;
    uint64_t lot_a = a->place, lot_b = b->place;
    return order_of_keys((uint64_t[]){a->device, a->tier, random_next(&lot_a)},
                         (uint64_t[]){b->device, b->tier, random_next(&lot_b)}, 3);
}

void plan_shuffle(plan *p) {
    if (p->count) qsort(p->items, p->count, sizeof *p->items, by_lot);
}

char *plan_experiments(const plan *p, const plan_item *item) {
    char *words = text_format("%s", "");
    for (uint64_t rest = item->experiments; rest; rest &= rest - 1) {
        const char *charts = p->preset->experiments[__builtin_ctzll(rest)].charts;
        if (*charts && !text_has_word(words, charts)) text_append(&words, "%s%s", *words ? " " : "", charts);
    }
    return words;
}
