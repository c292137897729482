/* The job sizes at which the quickest choice changes. Charts mark them, and sentences state them. */
#ifndef BENCH_REPORT_CROSSOVER_H
#define BENCH_REPORT_CROSSOVER_H

#include "bench/report/scope.h"
#include "bench/report/slice.h"

/* Lines along the job's size, at the default launch where there are such rows. */
extern const slice_rule by_job_size;

/* The time of a job of any size, from a line along the job's size. Between rows it is a straight line on log
 * axes. Beyond the last row, the job goes on at that row's counting rate. */
double crossover_seconds(const row_list *line, double points, objective_id objective);

enum { MOST_SPANS = 4 };

/* Which generator is quickest at which size, for one device and kernel. */
typedef struct {
    slice lines;       /* one for each generator */
    size_t span_count; /* 0 unless two generators were measured over the same sizes */
    struct {
        const slice_line *quickest;
        double from; /* points */
    } spans[MOST_SPANS];
} generator_spans;

/* Free `lines` afterwards. */
generator_spans crossover_generators(const scope *s, const source *device, int kernel, int precision);

/* Where a GPU's whole job becomes quicker than the CPU's, for the kernel that advice is given for. */
typedef struct {
    slice lines;
    const slice_line *gpu, *cpu; /* NULL if either was not measured at several sizes */
    double startup_s;            /* of the GPU; NAN if unknown */
    /* The points from which the GPU stays ahead, without and with its start-up. NAN if it never does. */
    double warm_points, cold_points;
    double least_points, most_points; /* the sizes that were measured on both */
} overtaking;

/* Free `lines` afterwards. */
overtaking crossover_overtaking(const scope *s, const source *gpu);

#endif
