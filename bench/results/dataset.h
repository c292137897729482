/* The rows of several files, sorted into machines and their sources. */
#ifndef BENCH_RESULTS_DATASET_H
#define BENCH_RESULTS_DATASET_H

#include "bench/results/filter.h"
#include "bench/results/reader.h"

enum { MAX_SOURCES = 20000 };

/* The rows of one file that have one label. */
typedef struct {
    const char *label; /* told apart from other machines' */
    const char *file;  /* the path as it was given */
    size_t file_index;
} dataset_machine;

/* The rows of one model on one physical device of one machine. */
typedef struct {
    size_t machine;      /* its index in dataset.machines */
    size_t device_index; /* equal for the sources of one physical device of one machine */
    const char *label;   /* its machine's */
    const char *model;   /* from row_describe_model */
    const char *device;  /* short, and told apart from other devices of the dataset */
    const char *name;    /* the same, with the model where the dataset has several; no two are equal */
    const row *first;
    bool gpu;
    row_list rows;
    row_list ok[KERNEL_COUNT][PAIR_COUNT];
    row_list sorted; /* the ok rows by row_order_setup, which is also by workload */
    double drift;    /* the largest, as the size of its logarithm; 0 if unknown */
    bool shared;     /* with another process, for more than a few rows */
} source;

/* Start it zeroed, and free it whatever the outcome. Machines and sources are in the order in which they
 * came. A filter takes rows out of the sources only, so a machine may have no source. */
typedef struct {
    results *files;
    dataset_machine *machines;
    source *sources;
    size_t file_count, machine_count, source_count;
    size_t device_count; /* every device_index is below it */
    text_list texts;
} dataset;

bool dataset_load(dataset *d, const text_list *paths, error *err);
/* A name in the filter that no row of any file has is an error, and so is a filter that leaves no row. */
bool dataset_load_filtered(dataset *d, const text_list *paths, const row_filter *filter, error *err);
void dataset_free(dataset *d);

/* Fails with STATUS_WRONG if two ok rows of one job disagree: pi's in their hits, or a sampler's in their
 * estimates, by more than chance and rounding allow. */
bool dataset_check_counts(const dataset *d, error *err);
/* Fails with STATUS_WRONG if a row failed its own verification. */
bool dataset_check_no_wrong_row(const dataset *d, error *err);

/* The first row with the status, or NULL. */
const row *source_find_status(const source *s, row_status status);

/* Among the sources of the same model: the CPU of the same machine, else the first CPU, else NULL. */
const source *dataset_cpu_beside(const dataset *d, const source *s);

/* The kernels, from the one that is most like users' own code. */
extern const kernel_id advice_order[KERNEL_COUNT];
/* The kernel whose rows advice comes from: curand where there are any. -1 if no row is ok. */
int source_lead_kernel(const source *s);

#endif
