#include "bench/results/dataset.h"

#include "bench/results/labels.h"
#include "bench/results/names.h"
#include "bench/text/file.h"

#include <math.h>
#include <omp.h>
#include <stdlib.h>

/* A device is called shared when more than one row in this many is: a passing process flags a few. */
enum { ROWS_PER_SHARED_ROW = 25 };

/* The file that is being added, and where its sources begin. */
typedef struct {
    size_t index;
    const char *path;
    size_t first_source;
} file_place;

static bool label_is_taken(const dataset *d, const char *label) {
    for (size_t i = 0; i < d->machine_count; i++)
        if (text_equal(d->machines[i].label, label)) return true;
    return false;
}

static void add_machine(dataset *d, const file_place *file, const char *label) {
    const char *unique = label;
    for (size_t number = d->machine_count + 1; label_is_taken(d, unique); number++)
        unique = text_list_add(&d->texts, text_format("%s (%zu)", label, number));
    d->machines = grow(d->machines, d->machine_count, sizeof *d->machines);
    d->machines[d->machine_count] = (dataset_machine){unique, file->path, file->index};
    d->machine_count++;
}

/* `check` writes the cards of many hosts into one file, and under Slurm each of them is gpu:0. */
static bool same_device(const row *a, const row *b) {
    return text_equal(a->label, b->label) && text_equal(a->device, b->device) &&
           text_equal(a->host, b->host) && text_equal(a->uuid, b->uuid) && text_equal(a->bus_id, b->bus_id) &&
           text_equal(a->device_name, b->device_name);
}

static bool belongs_to(const source *s, const row *r) {
    return same_device(s->first, r) && row_order_model(s->first, r) == 0;
}

/* Finds the row's source among those of its file, or else adds one, which shares the machine and the device
 * of earlier ones where it can. Returns NULL if there would be too many. */
static source *find_or_add_source(dataset *d, const file_place *file, const row *r) {
    source added = {
        .machine = d->machine_count, .device_index = d->device_count, .first = r, .gpu = row_is_gpu(r)};
    for (size_t i = d->source_count; i > file->first_source; i--) {
        source *earlier = &d->sources[i - 1];
        if (!text_equal(earlier->first->label, r->label)) continue;
        added.machine = earlier->machine;
        if (!same_device(earlier->first, r)) continue;
        if (row_order_model(earlier->first, r) == 0) return earlier;
        added.device_index = earlier->device_index;
    }
    if (d->source_count == MAX_SOURCES) return NULL;
    if (added.machine == d->machine_count) add_machine(d, file, r->label);
    if (added.device_index == d->device_count) d->device_count++;
    added.label = d->machines[added.machine].label;
    added.model = text_list_add(&d->texts, row_describe_model(r));
    d->sources = grow(d->sources, d->source_count, sizeof *d->sources);
    d->sources[d->source_count] = added;
    d->source_count++;
    return &d->sources[d->source_count - 1];
}

/* Every machine and source is made, but only the rows that pass the filter are put into them. */
static bool add_file(dataset *d, size_t index, const char *path, const row_filter *filter, error *err) {
    results *file = &d->files[index];
    if (!file->count) return fail(err, STATUS_USAGE, "%s has a header but no rows; measure some first", path);
    char *stem = text_list_add(&d->texts, file_stem(path));
    text_make_plain(stem);
    labels_fill(file, stem);

    const char *own_path = text_list_add(&d->texts, must(strdup(path)));
    const file_place place = {index, own_path, d->source_count};
    source *current = NULL;
    for (size_t i = 0; i < file->count; i++) {
        const row *r = &file->rows[i];
        if (!current || !belongs_to(current, r)) current = find_or_add_source(d, &place, r);
        if (!current)
            return fail(err, STATUS_USAGE, "%s: more labels, devices and samplers than the limit of %d", path,
                        MAX_SOURCES);
        if (filter_passes(filter, r)) row_list_add(&current->rows, r);
    }
    return true;
}

/* Files are read side by side. Of several that are bad, the first in the list is reported. */
static bool read_files(dataset *d, const text_list *paths, error *err) {
    d->file_count = paths->count;
    d->files = allocate(paths->count, sizeof *d->files);
    error *problems = allocate(paths->count, sizeof *problems);
#pragma omp parallel for schedule(dynamic) num_threads(clamp_u64(paths->count, 1, omp_get_num_procs()))
    for (size_t i = 0; i < paths->count; i++) results_read(paths->items[i], &d->files[i], &problems[i]);

    bool all_read = true;
    for (size_t i = 0; i < paths->count; i++)
        if (problems[i].status) all_read = fail(err, problems[i].status, "%s", problems[i].message);
    free(problems);
    return all_read;
}

static bool check_filter(const dataset *d, const row_filter *filter, error *err) {
    row_list all = {0};
    for (size_t file = 0; file < d->file_count; file++)
        for (size_t i = 0; i < d->files[file].count; i++) row_list_add(&all, &d->files[file].rows[i]);
    const bool matches = !all.count || filter_check_matches(filter, &all, err);
    free(all.at);
    return matches;
}

static void drop_empty_sources(dataset *d) {
    size_t kept = 0;
    for (size_t i = 0; i < d->source_count; i++) {
        if (!d->sources[i].rows.count) continue;
        d->sources[kept] = d->sources[i];
        kept++;
    }
    d->source_count = kept;
}

static void sum_up_source(source *s) {
    size_t shared_rows = 0;
    s->first = s->rows.at[0];
    for (size_t i = 0; i < s->rows.count; i++) {
        const row *r = s->rows.at[i];
        if (r->status == ROW_OK) {
            row_list_add(&s->ok[r->kernel][row_pair(r)], r);
            row_list_add(&s->sorted, r);
        }
        if (r->drift > 0) s->drift = fmax(s->drift, fabs(log(r->drift)));
        if (text_has_word(r->flags, "shared")) shared_rows++;
    }
    s->shared = shared_rows > s->rows.count / ROWS_PER_SHARED_ROW;
    row_list_sort(&s->sorted, row_order_setup);
}

bool dataset_load_filtered(dataset *d, const text_list *paths, const row_filter *filter, error *err) {
    if (!filter_check_names(filter, err)) return false;
    if (!read_files(d, paths, err)) return false;
    for (size_t i = 0; i < paths->count; i++)
        if (!add_file(d, i, paths->items[i], filter, err)) return false;
    if (!check_filter(d, filter, err)) return false;
    drop_empty_sources(d);
    for (size_t i = 0; i < d->source_count; i++) sum_up_source(&d->sources[i]);
    names_give(d);
    return true;
}

bool dataset_load(dataset *d, const text_list *paths, error *err) {
    const row_filter everything = {0};
    return dataset_load_filtered(d, paths, &everything, err);
}

void dataset_free(dataset *d) {
    for (size_t i = 0; i < d->source_count; i++) {
        free(d->sources[i].rows.at);
        free(d->sources[i].sorted.at);
        for (int kernel = 0; kernel < KERNEL_COUNT; kernel++)
            for (int pair = 0; pair < PAIR_COUNT; pair++) free(d->sources[i].ok[kernel][pair].at);
    }
    for (size_t i = 0; i < d->file_count; i++) results_free(&d->files[i]);
    free(d->files);
    free(d->machines);
    free(d->sources);
    text_list_free(&d->texts);
}

const row *source_find_status(const source *s, row_status status) {
    for (size_t i = 0; i < s->rows.count; i++)
        if (s->rows.at[i]->status == (int)status) return s->rows.at[i];
    return NULL;
}

const source *dataset_cpu_beside(const dataset *d, const source *s) {
    const source *first = NULL;
    for (size_t i = 0; i < d->source_count; i++) {
        const source *cpu = &d->sources[i];
        if (cpu->gpu || row_order_model(cpu->first, s->first) != 0) continue;
        if (cpu->machine == s->machine) return cpu;
        if (!first) first = cpu;
    }
    return first;
}

const kernel_id advice_order[KERNEL_COUNT] = {KERNEL_CURAND, KERNEL_TUNED, KERNEL_NAIVE, KERNEL_SCALAR};

int source_lead_kernel(const source *s) {
    for (size_t i = 0; i < KERNEL_COUNT; i++)
        for (int pair = 0; pair < PAIR_COUNT; pair++)
            if (s->ok[advice_order[i]][pair].count) return (int)advice_order[i];
    return -1;
}
