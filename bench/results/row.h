/* One row of a results file. docs/columns.md describes each column. */
#ifndef BENCH_RESULTS_ROW_H
#define BENCH_RESULTS_ROW_H

#include "bench/results/key.h"
#include "bench/stats/stats.h"
#include "bench/text/number.h"
#include "core/backend.h"

/* A sampler's row has a format of its own, so that a release that knows only pi cannot take it for pi. */
enum { FORMAT_PI = 1, FORMAT_SAMPLER = 2 };
#define BUILT_IN_SAMPLER "pi"
#define UNKNOWN UINT64_MAX /* of a count. An unknown real is NAN, and an unknown text is "". */

typedef enum { ROW_OK, ROW_SKIPPED, ROW_FAILED, ROW_WRONG } row_status;
extern const char *const row_status_names[];

/* It owns none of its texts. */
typedef struct {
    /* What was run. Sorting reads these, so they lie together. */
    const char *sampler, *sampler_hash, *defines, *math;
    int kernel, rng, precision, status;
    uint64_t seed, grid, block, points, threads, ranks;
    const char *isa, *device, *experiment;

    /* What came of it. */
    uint64_t hits;
    double points_per_s;
    interval time, total, setup;
    uint64_t samples, points_per_thread;
    double pi, error_sigmas, estimate, std_error;
    const char *verified, *reason;

    /* The conditions. */
    const char *flags, *throttle;
    double drift, startup_s, clock_mhz, temperature_c, power_w, power_limit_w, energy_j;

    /* Where and when. */
    const char *label, *device_name, *capability, *host, *uuid, *bus_id;
    uint64_t multiprocessors, nodes, format;
    const char *date, *version, *compiler, *toolkit, *driver;

    /* How the kernel fitted the card. */
    uint64_t registers, spill_bytes;
    double occupancy, waves;
    const char *occupancy_limit, *compiled_with;
} row;

/* A row in which everything is unknown. */
row row_blank(void);
/* Fills in what follows from the job, the status, the hits and the time. */
void row_derive(row *r);

INLINE int row_pair(const row *r) { return pair_of(r->rng, r->precision); }
INLINE uint64_t row_streams(const row *r) { return r->grid * r->block; }
INLINE job row_job(const row *r) {
    return (job){(rng_id)r->rng, (precision_id)r->precision, r->seed, r->grid, r->block, r->points};
}
INLINE config_key row_key(const row *r) {
    return (config_key){r->sampler, r->defines, r->math,  r->kernel,  r->rng,   r->precision, r->points,
                        r->seed,    r->grid,    r->block, r->threads, r->ranks, r->isa,       r->device};
}
/* Whether the row is of the built-in job, and not of a user's sampler. */
bool row_is_pi(const row *r);
bool row_is_gpu(const row *r);
bool row_is_throttled(const row *r);
/* Points a second over the whole job. */
double row_whole_rate(const row *r);
double row_points_per_joule(const row *r);
/* For each multiprocessor. */
double row_points_per_cycle(const row *r);

/* "528 x 256" for a GPU, and "16 threads, avx512" for a CPU. */
shown row_show_launch(const row *r);
/* Its flags and throttle causes. */
shown row_show_notes(const row *r);

/* "" for pi, else such as "asian.c" or "asian.c N=4, fast math". The caller frees the result. */
char *row_describe_model(const row *r);

/* The keys, as orders; see key.h. A job takes in the model and the sampler's hash, so that equal jobs have
 * equal answers. */
int row_order_model(const row *a, const row *b);
int row_order_job(const row *a, const row *b);
int row_order_workload(const row *a, const row *b);
int row_order_setup(const row *a, const row *b);
int row_order_configuration(const row *a, const row *b);
/* By block, and then by grid. */
int row_order_launch(const row *a, const row *b);

/* Rows that live elsewhere. Start it zeroed, and free `at`. */
typedef struct {
    const row **at;
    size_t count;
} row_list;

typedef int (*row_order)(const row *a, const row *b);
void row_list_add(row_list *list, const row *r);
/* Equal rows keep the order in which they lie in memory, which is their file's. */
void row_list_sort(row_list *list, row_order order);
/* Takes the equal rows off the front of a sorted list. Neither result is to be freed. */
row_list row_list_take_group(row_list *rest, row_order order);
/* The part of a list sorted by `order` that equals `key`. It is not to be freed. */
row_list row_list_find(const row_list *list, const row *key, row_order order);
/* Sorts the list, and keeps only the fastest of equal rows. */
void row_list_keep_fastest(row_list *list, row_order order);

#endif
