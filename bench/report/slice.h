/* Lines through a sweep. Along a line one quantity varies, and the others are held. All lines of a chart hold
 * the same values, since otherwise equal devices would look different. */
#ifndef BENCH_REPORT_SLICE_H
#define BENCH_REPORT_SLICE_H

#include "bench/results/dataset.h"

typedef enum {
    BY_POINTS,
    BY_POINTS_PER_THREAD,
    BY_POINTS_PER_RANK,
    BY_DEFAULT_GRID, /* 1 if the grid is the default for the row's size and block, else 0 */
    BY_GRID,
    BY_BLOCK,
    BY_STREAMS,
    BY_THREADS,
    BY_RANKS,
    BY_BLOCKS_PER_MULTIPROCESSOR,
    QUANTITY_COUNT
} quantity;

/* A set of quantities is a bit for each, and has at most MOST_HELD. */
#define HOLD(name) (1u << BY_##name)
enum { MOST_HELD = 2, MOST_HOLDS = 4, MOST_EXPERIMENTS = 2 };

typedef struct {
    /* A preset's rows take part only if they were measured for one of these. Other rows always do. */
    const char *experiments[MOST_EXPERIMENTS];
    quantity along;
    /* The sets that may be held, from the most telling. Within a line, the CPU threads, the ranks and the
     * instruction set never vary either, unless the line goes along them. */
    unsigned holds[MOST_HOLDS];
} slice_rule;

typedef struct {
    const source *device;
    int kernel, pair;
    row_list rows; /* in order, the fastest at each place; none, or at least two */
} slice_line;

/* Start it zeroed, ask for lines, and then cut it. */
typedef struct {
    slice_line *lines;
    size_t count;
    unsigned held;
    const row *example; /* of the held values; NULL if no line has rows */
} slice;

/* Asks for a line. */
void slice_add(slice *s, const source *device, int kernel, int pair);
/* Gives the lines their rows, holding the values that leave the most lines with the most places. */
void slice_cut(slice *s, const slice_rule *rule);
void slice_free(slice *s);

/* 0 if the row does not know it. */
double slice_quantity(const row *r, quantity q);
/* What is held: "1e9 points, blocks of 256 threads". The caller frees it. */
char *slice_describe(const slice *s);

#endif
