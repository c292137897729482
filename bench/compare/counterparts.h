/* Decides which device of the baseline each later device is set against. */
#ifndef BENCH_COMPARE_COUNTERPARTS_H
#define BENCH_COMPARE_COUNTERPARTS_H

#include "bench/results/dataset.h"

/* Sources that live in a dataset. Start it zeroed, and free `at`. */
typedef struct {
    const source **at;
    size_t count;
} source_set;

void source_set_add(source_set *set, const source *s);
source_set source_set_of_all(const dataset *d);
/* Sorts from the slowest to the fastest. That is fair only among sources that did the same work. */
void source_set_sort_by_speed(source_set *set);

/* Two sources of one model. */
typedef struct {
    const source *base;   /* NULL if the baseline has nothing of the model */
    const source *other;  /* NULL if `base` has no counterpart in this machine */
    size_t machine;       /* the later one */
    bool stands_for_base; /* false for a device that the later machine has besides the baseline's */
} counterpart;

typedef struct {
    counterpart *at;
    size_t count;
} counterpart_list;

/* In each later machine, each of the first machine's devices gets one counterpart at most: the same card,
 * else the one in its place, else one of its name, else one of its kind. A device that is left over is set
 * against the baseline's typical one of its name. In a dataset of one machine, each device is set against
 * the typical one of three or more alike, else against the first. The caller frees `at`. */
counterpart_list counterparts_find(const dataset *d);

#endif
