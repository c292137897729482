/* A line through a sweep: the rows that differ in one quantity, with the others held at their best. */
#ifndef BENCH_REPORT_SLICE_H
#define BENCH_REPORT_SLICE_H

#include "bench/results/dataset.h"

typedef enum {
    BY_BLOCK,
    BY_GRID,
    BY_STREAMS,
    BY_EACH,
    BY_POINTS,
    BY_RANK_POINTS,
    BY_THREADS,
    BY_RANKS,
    BY_WAVES,
    BY_COUNT
} quantity;
#define HOLD(q) (1u << BY_##q)
enum { MOST_HOLDS = 3 };

typedef struct {
    const char *experiment; /* if any row was measured for it, the others are left out */
    quantity along;
    /* Tried in turn, until one gives a line. Threads, ranks and instruction set are always held. */
    unsigned holds[MOST_HOLDS];
} slice_rule;

typedef struct {
    row_list rows; /* in order, the fastest at each place; empty unless there are two places */
    unsigned held;
} slice;

slice slice_make(const row_list *rows, const slice_rule *rule);
void slice_free(slice *s);
double slice_quantity(const row *w, quantity q);
/* "528 blocks, 1e9 points". The caller frees it. */
char *slice_describe(const slice *s);

/* A kernel's default launches by job size, for the first pair that has them. */
slice slice_by_size(const source *s, int kernel);
/* The points from which `ours`, delayed by `startup_s`, has the quicker whole job; NAN if it never has.
 * Beyond its largest job, each is taken to go on at that job's counting rate. */
double slice_overtaking(const slice *ours, const slice *theirs, double startup_s);

#endif
