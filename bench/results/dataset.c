#include "bench/results/dataset.h"

#include "bench/text/file.h"
#include "cpu/host.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *file_label(dataset *d, const char *path) {
    char *label = text_list_add(&d->texts, file_stem(path));
    text_make_plain(label);
    return label;
}

/* `check` writes the cards of many hosts into one file. */
static bool same_source(const row *a, const row *b) {
    return !strcmp(a->label, b->label) && !strcmp(a->device, b->device) &&
           !strcmp(a->device_name, b->device_name) && !strcmp(a->host, b->host);
}

static bool label_taken(const dataset *d, const char *label) {
    for (size_t i = 0; i < d->source_count; i++)
        if (!strcmp(d->sources[i].label, label)) return true;
    return false;
}

/* The sources of the row's file begin at `from`. Returns NULL if there would be too many. */
static source *source_of(dataset *d, size_t from, const row *r) {
    source added = {.machine = d->machine_count, .label = r->label, .first = r, .gpu = row_is_gpu(r)};
    for (size_t i = d->source_count; i-- > from;) {
        source *s = &d->sources[i];
        if (same_source(s->first, r)) return s;
        if (!strcmp(s->first->label, r->label)) added.machine = s->machine, added.label = s->label;
    }
    if (d->source_count == MAX_SOURCES) return NULL;
    if (added.machine == d->machine_count) {
        d->machine_count++;
        if (label_taken(d, r->label))
            added.label = text_list_add(&d->texts, text_format("%s (%zu)", r->label, d->machine_count));
    }
    d->sources = grow(d->sources, d->source_count, sizeof *d->sources);
    d->sources[d->source_count] = added;
    return &d->sources[d->source_count++];
}

static bool add_file(dataset *d, const results *file, const char *path, error *err) {

    if (!file->count) return fail(err, STATUS_USAGE, "%s has a header but no rows; measure some first", path);
    const char *label = file_label(d, path);
    const size_t from = d->source_count;
    source *s = NULL;
    for (row *r = file->rows; r < file->rows + file->count; r++) {
        if (!*r->label) r->label = label;
        if (!s || !same_source(s->first, r)) s = source_of(d, from, r);
        if (!s)
            return fail(err, STATUS_USAGE, "%s: more labels and devices than the limit of %d", path,
                        MAX_SOURCES);
        row_list_add(&s->rows, r);
        if (r->status == ROW_OK) row_list_add(&s->ok[r->kernel][row_pair(r)], r);
    }
    return true;
}

static void sum_up_source(source *s) {
    size_t shared = 0;
    for (size_t i = 0; i < s->rows.count; i++) {
        const row *w = s->rows.at[i];
        if (w->status == ROW_OK) row_list_add(&s->sorted, w);
        if (w->drift > 0) s->drift = fmax(s->drift, fabs(log(w->drift)));
        shared += text_has_word(w->flags, "shared");
    }
    s->shared = shared > s->rows.count / 25;
    row_list_sort(&s->sorted, row_order_setup);
}

bool dataset_load(dataset *d, const text_list *paths, error *err) {
    d->file_count = paths->count;
    d->files = allocate(paths->count, sizeof *d->files);
    error *problems = allocate(paths->count, sizeof *problems);
#pragma omp parallel for schedule(dynamic) num_threads(clamp_u64(paths->count, 1, host_cores()))
    for (size_t i = 0; i < paths->count; i++) results_read(paths->items[i], &d->files[i], &problems[i]);
    bool ok = true;
    for (size_t i = 0; i < paths->count && ok; i++)
        ok = problems[i].status ? fail(err, problems[i].status, "%s", problems[i].message)
                                : add_file(d, &d->files[i], paths->items[i], err);
    free(problems);
    if (!ok) return false;
    for (size_t i = 0; i < d->source_count; i++) {
        source *s = &d->sources[i];
        sum_up_source(s);
        const char *host = s->first->host;
        const bool named = d->machine_count > 1; /* one machine's devices need no label */
        s->name = text_list_add(&d->texts, text_format("%s%s%s%s%s", named ? s->label : "", named ? " " : "",
                                                       host, *host ? " " : "", s->first->device));
    }
    return true;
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
    free(d->sources);
    text_list_free(&d->texts);
}

bool dataset_check_counts(const dataset *d, error *err) {
    row_list all = {0};
    for (const results *file = d->files; file < d->files + d->file_count; file++)
        for (size_t i = 0; i < file->count; i++)
            if (file->rows[i].status == ROW_OK) row_list_add(&all, &file->rows[i]);
    row_list_sort(&all, row_order_job);
    bool agree = true;
    for (size_t i = 1; i < all.count && agree; i++) {
        const row *a = all.at[i - 1], *b = all.at[i];
        if (row_order_job(a, b) || a->hits == b->hits) continue;
        agree = fail(err, STATUS_WRONG,
                     "one job has two counts: %s, seed 0x%" PRIx64 ", %" PRIu64 " points in %" PRIu64
                     " streams gave %" PRIu64 " hits on %.80s %s but %" PRIu64
                     " on %.80s %s; run it on both with --verify full",
                     pair_name(row_pair(a)), a->seed, a->points, row_streams(a), a->hits, a->label, a->device,
                     b->hits, b->label, b->device);
    }
    free(all.at);
    return agree;
}

const row *source_find_status(const source *s, row_status status) {
    for (size_t i = 0; i < s->rows.count; i++)
        if (s->rows.at[i]->status == (int)status) return s->rows.at[i];
    return NULL;
}

const source *dataset_cpu_beside(const dataset *d, const source *s) {
    const source *first = NULL;
    for (const source *cpu = d->sources; cpu < d->sources + d->source_count; cpu++) {
        if (cpu->gpu) continue;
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
