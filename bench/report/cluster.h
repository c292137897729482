/* The devices in files from pibench check, each set against the others of its model.
 *
 * check itself can judge only the devices of one run. A report may have a file from every node, and so can
 * also find a node whose cards are all slow. */
#ifndef BENCH_REPORT_CLUSTER_H
#define BENCH_REPORT_CLUSTER_H

#include "bench/report/scope.h"
#include "bench/text/page.h"

/* A device that is this much slower than is typical, in any pair, is slow, as by default in check. */
#define CLUSTER_TOLERANCE 0.05

/* From the worst. */
typedef enum { HEALTH_WRONG, HEALTH_FAILED, HEALTH_SLOW, HEALTH_OK, HEALTH_COUNT } health_id;

typedef struct {
    const source *device;
    const row *telling; /* a row that says what is the matter, if any does */
    health_id health;
    unsigned pairs;                /* a bit for each that has an ok row */
    double pair_rates[PAIR_COUNT]; /* NAN for a pair that has none */
    double rate;                   /* the geometric mean of all; NAN if the device is wrong or failed */
    double share; /* of the typical rate of its model, in its worst pair; NAN where the rate is */
    bool has_peers;
} checked_device;

typedef struct {
    checked_device *devices; /* the worst first; free it */
    size_t count;
    size_t with_health[HEALTH_COUNT];
} cluster;

cluster cluster_judge(const scope *s);

/* "GPU", or "device" if some are CPUs. */
const char *cluster_noun(const cluster *c);
/* Its host and bus id, as far as they are known. The caller frees it. */
char *cluster_place(const checked_device *checked);

/* How many are healthy, and on which hosts the others are. */
void cluster_write_answer(const page *p, const cluster *c);
/* A table of the first `count` devices. */
void cluster_write_table(const page *p, const scope *s, const cluster *c, size_t count);

#endif
