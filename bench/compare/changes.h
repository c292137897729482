/* Before and after: what differs between the first machine and each later one, and what became slower or
 * faster. Every ratio is the later speed over the baseline's, so above 1 is faster. */
#ifndef BENCH_COMPARE_CHANGES_H
#define BENCH_COMPARE_CHANGES_H

#include "bench/compare/counterparts.h"
#include "bench/compare/matching.h"
#include "bench/compare/ratio.h"
#include "bench/text/page.h"

/* One kernel, generator and precision that both devices measured. */
typedef struct {
    int kernel, pair;
    interval counting;     /* NAN if only one side has seeding in its `time_s` */
    interval whole_job;    /* NAN if a side has no time for it */
    interval ratio;        /* the worse news of those two, for a reader who wants one figure */
    timed_part part;       /* which of them that is */
    ratio_verdict verdict; /* of `ratio` */

    bool row_by_row; /* the ratios are means over `rows`, and not those of the two best launches */
    matching rows;   /* by setup if row by row, else by workload */
    match lead;      /* the two best launches at the size that is quoted */
    ratio_noise noise;
} work_change;

/* What editing a sampler did, besides changing the speed of a sample. */
typedef struct {
    bool text_differs;
    bool estimates_agree;
    match estimates;       /* the rows whose estimates are furthest apart for their errors */
    double variance_ratio; /* the baseline's over the later; 1 if unknown. Times a ratio, it gives the ratio
                              of the speeds at which a given error is reached. */
} sampler_edit;

/* One model on one device of a later machine, and its counterpart in the baseline. */
typedef struct {
    const source *base, *other;
    bool stands_for_base; /* see counterparts.h */
    work_change *work;    /* curand's first */
    size_t work_count;    /* 0 if they have no workload in common */
    sampler_edit edit;    /* zeroed for pi */
} device_change;

/* One fact that is not the same on the two sides, such as the driver. */
typedef struct {
    const char *what;
    char *before, *after;
    const source *first; /* the first later device of which it holds */
    size_t device_count; /* all those in its machine of which it holds */
} machine_difference;

/* It points into its dataset. */
typedef struct {
    const dataset *data;
    device_change *devices; /* machine by machine */
    machine_difference *differences;
    size_t device_count, difference_count;
    counterpart_list alone; /* the sources that have no counterpart, with NULL for the side that is lacking */
} changes;

changes changes_make(const dataset *d);
void changes_free(changes *c);

/* The rows behind the work's ratios. They are not to be freed. */
match_list changes_judged_matches(const work_change *work);
/* NULL if the two devices have not both measured it. */
const work_change *changes_find_work(const device_change *device, int kernel, int pair);
/* The work with the worst verdict and, among those, the largest change. NULL if there is no work. */
const work_change *changes_most_notable(const device_change *device);

/* In place of a later machine's index: all of them together. */
#define CHANGES_EVERY_MACHINE SIZE_MAX

/* A few sentences on what became slower or faster in a later machine. The caller frees it. */
char *changes_sentence(const changes *c, size_t machine);
/* For each later machine: those sentences, what differs in the machine, and the ratios. Unless `all`, what
 * did not change is left out, and a long list is cut short. */
void changes_write(const page *p, const changes *c, bool all);
/* Only what was edited in the samplers, and what came of it. */
void changes_write_edits(const page *p, const changes *c, size_t machine, bool all);
/* Only what differs in the machines. */
void changes_write_differences(const page *p, const changes *c, size_t machine, bool all);

#endif
