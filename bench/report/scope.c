#include "bench/report/scope.h"

#include "bench/report/conclusion.h"
#include "bench/results/best.h"

#include <stdlib.h>

bool source_is_checked(const source *device) {
    /* Only check writes the host, and the first release's check wrote no experiment. */
    return *device->first->host || text_has_word(device->first->experiment, EXPERIMENT_CHECK);
}

static bool is_measured(const source *device) { return !source_is_checked(device) && device->sorted.count; }

static bool same_sampler(const row *a, const row *b) {
    return text_equal(a->sampler, b->sampler) && text_equal(a->defines, b->defines);
}

static bool has_default_math(const row *r) { return text_equal(r->math, "default"); }

static const row *leading_model(const dataset *d) {
    const row *model = NULL;
    for (const source *device = d->sources; device < d->sources + d->source_count; device++) {
        if (!is_measured(device)) continue;
        const row *r = device->first;
        if (row_is_pi(r)) return r;
        if (!model || (same_sampler(model, r) && has_default_math(r))) model = r;
    }
    return model;
}

static bool differ_only_in_math(const source *a, const source *b) {
    return a->device_index == b->device_index && same_sampler(a->first, b->first);
}

static void add_sampler(source_set *samplers, const source *device) {
    for (size_t i = 0; i < samplers->count; i++) {
        if (!differ_only_in_math(samplers->at[i], device)) continue;
        if (has_default_math(device->first)) samplers->at[i] = device;
        return;
    }
    source_set_add(samplers, device);
}

static void sort_sources(scope *s) {
    const dataset *d = s->data;
    for (const source *device = d->sources; device < d->sources + d->source_count; device++) {
        if (source_is_checked(device)) source_set_add(&s->checked, device);
        if (!is_measured(device)) continue;
        if (row_order_model(device->first, s->model) == 0)
            source_set_add(device->gpu ? &s->gpus : &s->cpus, device);
        if (!row_is_pi(device->first)) add_sampler(&s->samplers, device);
    }
}

static const ranking *leading_ranking(const scope *s) {
    const char *model = s->model ? scope_devices(s).at[0]->model : "";
    for (size_t i = 0; i < s->rankings.count; i++)
        if (text_equal(s->rankings.at[i].model, model)) return &s->rankings.at[i];
    return NULL;
}

static bool compares_anything(const changes *c) {
    for (size_t i = 0; i < c->device_count; i++)
        if (c->devices[i].work_count) return true;
    return false;
}

/* As in pibench compare, except that one GPU and a CPU from another file count as one machine. */
static question_id choose_question(scope *s, const price_list *prices) {
    const bool has_rivals = scope_devices(s).count > 1;
    const bool priced = prices_given(prices);
    if (s->checked.count && !has_rivals && !priced) return QUESTION_MACHINE;
    s->rankings = ranking_make(s->data, prices);
    s->ranking = leading_ranking(s);
    const question_id ranked = s->ranking && (has_rivals || priced) ? QUESTION_RANKING : QUESTION_MACHINE;
    if (ranking_is_wanted(&s->rankings, prices) || s->data->machine_count == 1 || s->checked.count)
        return ranked;
    s->changes = changes_make(s->data);
    return compares_anything(&s->changes) ? QUESTION_CHANGES : ranked;
}

void scope_make(scope *s, const dataset *d, const price_list *prices, objective_id objective) {
    *s = (scope){.data = d, .objective = objective, .model = leading_model(d)};
    sort_sources(s);
    s->question = choose_question(s, prices);
}

void scope_free(scope *s) {
    free((void *)s->gpus.at);
    free((void *)s->cpus.at);
    free((void *)s->checked.at);
    free((void *)s->samplers.at);
    ranking_free(&s->rankings);
    changes_free(&s->changes);
}

source_set scope_devices(const scope *s) { return s->gpus.count ? s->gpus : s->cpus; }

source_set scope_drawn(source_set sources) {
    sources.count = min_u64(sources.count, MOST_DRAWN);
    return sources;
}

static size_t count_on_machine(const source_set *sources, size_t machine) {
    size_t count = 0;
    for (size_t i = 0; i < sources->count; i++)
        if (sources->at[i]->machine == machine) count++;
    return count;
}

const source *scope_cpu_beside(const scope *s, const source *gpu) {
    const source *cpu = dataset_cpu_beside(s->data, gpu);
    if (!cpu || !is_measured(cpu)) return NULL;
    const bool hosts_another_gpu = cpu->machine != gpu->machine && count_on_machine(&s->gpus, cpu->machine);
    return hosts_another_gpu ? NULL : cpu;
}

const source *scope_with_math(const scope *s, const source *device, const char *math) {
    const dataset *d = s->data;
    for (const source *other = d->sources; other < d->sources + d->source_count; other++)
        if (other != device && differ_only_in_math(other, device) && text_equal(other->first->math, math))
            return other;
    return NULL;
}

bool scope_is_other_sampler(const scope *s, const source *device) {
    return !same_sampler(device->first, s->model);
}

bool scope_has_other_samplers(const scope *s) {
    for (size_t i = 0; i < s->samplers.count; i++)
        if (scope_is_other_sampler(s, s->samplers.at[i])) return true;
    return false;
}

const char *scope_name(const scope *s, const source *device) {
    if (s->data->machine_count == 1 && s->gpus.count <= 1 && s->cpus.count <= 1) {
        const source_set *alike = device->gpu ? &s->gpus : &s->cpus;
        if (alike->count && alike->at[0]->device_index == device->device_index)
            return device->gpu ? "GPU" : "CPU";
    }
    const source_set devices = scope_devices(s);
    if (s->data->machine_count == 1 || count_on_machine(&devices, device->machine) != 1)
        return device->device;
    for (size_t i = 0; i < devices.count; i++)
        if (devices.at[i]->device_index == device->device_index) return device->label;
    return device->device;
}

char *scope_full_name(const scope *s, const source *device) {
    const char *name = scope_name(s, device);
    const char *model = device->first->device_name;
    if (!*model) return text_format("%s", name);
    if (text_equal(name, "GPU") || text_equal(name, "CPU")) return text_format("%s", model);
    return text_format("%s (%s)", name, model);
}

bool source_has_kernel(const source *device, int kernel) {
    for (int pair = 0; pair < PAIR_COUNT; pair++)
        if (device->ok[kernel][pair].count) return true;
    return false;
}

int source_advice_kernel(const source *device) {
    if (!row_is_pi(device->first) && source_has_kernel(device, KERNEL_TUNED)) return KERNEL_TUNED;
    return source_lead_kernel(device);
}

static void add_kernel_rows(row_list *rows, const source *device, int kernel) {
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
        const row_list *ok = &device->ok[kernel][pair];
        for (size_t i = 0; i < ok->count; i++) row_list_add(rows, ok->at[i]);
    }
}

row_list scope_kernel_rows(const scope *s, const source *device, int kernel) {
    const dataset *d = s->data;
    row_list rows = {0};
    for (const source *other = d->sources; other < d->sources + d->source_count; other++)
        if (differ_only_in_math(other, device)) add_kernel_rows(&rows, other, kernel);
    return rows;
}

const row *scope_choice(const scope *s, const source *device) {
    row_list rows = {0};
    add_kernel_rows(&rows, device, source_advice_kernel(device));
    const row *choice = conclusion_choice(&rows, s->objective);
    free((void *)rows.at);
    return choice;
}

const row *scope_best(const scope *s, const source *device, int kernel, int pair) {
    const row_list *rows = &device->ok[kernel][pair];
    return best_for(rows, best_points(rows), s->objective);
}

const row *source_rival_row(const source *cpu, int pair) {
    const row_list *rows = &cpu->ok[KERNEL_TUNED][pair];
    const row *quoted = best_of(rows);
    if (!quoted) return NULL;
    uint64_t most_points = 0;
    for (size_t i = 0; i < rows->count; i++) most_points = max_u64(most_points, rows->at[i]->points);
    const row *largest = best_at(rows, most_points);
    return largest->points_per_s > quoted->points_per_s ? largest : quoted;
}
