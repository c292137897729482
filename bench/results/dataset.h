/* The rows of several files, sorted into sources: one for each label and device. */
#ifndef BENCH_RESULTS_DATASET_H
#define BENCH_RESULTS_DATASET_H

#include "bench/results/reader.h"

enum { MAX_SOURCES = 20000 };

typedef struct {
    size_t machine;    /* numbers each file's labels, in the order they came */
    const char *label; /* told apart from other machines' */
    const char *name;  /* short, and told apart from other sources' */
    const row *first;
    bool gpu;
    row_list rows;
    row_list ok[KERNEL_COUNT][PAIR_COUNT];
    row_list sorted; /* the ok rows by row_order_setup, which is also by workload */
    double drift;    /* the largest, as the size of its logarithm; 0 if unknown */
    bool shared;     /* with another process, for more than a few rows */
} source;

/* Start it zeroed, and free it whatever the outcome. */
typedef struct {
    results *files;
    source *sources;
    size_t file_count, source_count, machine_count;
    text_list texts;
} dataset;

bool dataset_load(dataset *d, const text_list *paths, error *err);
void dataset_free(dataset *d);

/* Fails with STATUS_WRONG if two ok rows of one job have different hits. */
bool dataset_check_counts(const dataset *d, error *err);

/* The first row with the status, or NULL. */
const row *source_find_status(const source *s, row_status status);

/* The CPU of the source's machine, else the first CPU, else NULL. */
const source *dataset_cpu_beside(const dataset *d, const source *s);

/* The kernels, from the one that best shows what users' own code gets. */
extern const kernel_id advice_order[KERNEL_COUNT];
/* The kernel whose rows advice comes from: curand where there are any. -1 if no row is ok. */
int source_lead_kernel(const source *s);

#endif
