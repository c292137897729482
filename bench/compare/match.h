/* Two rows that are set against each other, and which of their times may be. */
#ifndef BENCH_COMPARE_MATCH_H
#define BENCH_COMPARE_MATCH_H

#include "bench/results/row.h"

/* Two ok rows of one workload. Only an edited sampler's may differ in their points. */
typedef struct {
    const row *base, *other;
} match;

/* Start it zeroed, and free `at`. */
typedef struct {
    match *at;
    size_t count;
} match_list;

void match_list_add(match_list *list, match m);

typedef enum { TIMED_COUNTING, TIMED_WHOLE_JOB } timed_part;
extern const char *const timed_part_names[];

/* Whether the row's `time_s` leaves seeding out, as only a single card's can. */
bool timed_without_seeding(const row *r);
/* The row's time for that part. Its median is NAN if the row does not say. */
interval timed_seconds(const row *r, timed_part part);

/* Points a second by that time. */
double timed_rate(const row *r, timed_part part);

/* Counting, unless only one of the rows has seeding in its `time_s`. */
timed_part match_part(match m);
/* Counting, unless that would not do for one of the matches. */
timed_part match_list_part(const match_list *list);
/* Whether both rows have a time for that part, and the two times are of the same work. */
bool match_has_part(match m, timed_part part);

/* By what, besides its launch, a device ran a job with: threads, ranks and instruction set. */
int match_order_resources(const row *a, const row *b);

#endif
