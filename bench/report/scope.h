/* What a report is about: which of a dataset's sources it treats in which way.
 *
 * One model leads, and has the charts: pi if there are rows of it, else the first sampler, under default math
 * where that was measured. Other samplers get a table and their conclusions. */
#ifndef BENCH_REPORT_SCOPE_H
#define BENCH_REPORT_SCOPE_H

#include "bench/compare/changes.h"
#include "bench/compare/ranking.h"
#include "bench/results/objective.h"

enum { MOST_DRAWN = 8 }; /* devices in one chart: as many as have colours of their own */

/* What the reader of these files most likely asks. Files from pibench check ask a question of their own,
 * beside any of these. */
typedef enum {
    QUESTION_MACHINE, /* how fast is it, and what should I use? */
    QUESTION_RANKING, /* which card should I buy? */
    QUESTION_CHANGES  /* what became slower or faster? */
} question_id;

typedef struct {
    const dataset *data;
    objective_id objective;
    const row *model;      /* any row of the leading model; NULL if there are only checked or bad rows */
    source_set gpus, cpus; /* of the leading model, with ok rows */
    source_set checked;    /* from pibench check */
    /* Of samplers, with ok rows: one for each device, sampler and set of definitions, which stands for the
     * sources of its other math modes too. */
    source_set samplers;

    question_id question;
    ranking_list rankings;
    const ranking *ranking; /* of the leading model, for QUESTION_RANKING */
    changes changes;        /* for QUESTION_CHANGES */
} scope;

/* `prices` may be NULL. */
void scope_make(scope *s, const dataset *d, const price_list *prices, objective_id objective);
void scope_free(scope *s);

/* The devices that the report is chiefly about: the GPUs, or where there is none, the CPUs. The list is not
 * to be freed. */
source_set scope_devices(const scope *s);
/* The first MOST_DRAWN of a list. It is not to be freed. */
source_set scope_drawn(source_set sources);

/* The CPU to set a GPU against, or NULL: that of its own machine, else one that was measured with no GPU. */
const source *scope_cpu_beside(const scope *s, const source *gpu);
/* The source of the same device, sampler and definitions under another math mode, or NULL. */
const source *scope_with_math(const scope *s, const source *device, const char *math);
/* Whether the source is of another sampler, or of other definitions, than the leading model. */
bool scope_is_other_sampler(const scope *s, const source *device);
bool scope_has_other_samplers(const scope *s);

/* As little as tells the device from the others: "GPU" or "CPU", else a label, else a label and a device. */
const char *scope_name(const scope *s, const source *device);
/* "h100 (NVIDIA H100 80GB HBM3)", for a reader who sees nothing else. The caller frees it. */
char *scope_full_name(const scope *s, const source *device);

/* Whether its rows are from pibench check. */
bool source_is_checked(const source *device);
bool source_has_kernel(const source *device, int kernel);
/* The kernel that advice is given for. For pi it is curand, which is how cuRAND is usually called. A sampler
 * runs unchanged under tuned, so there it is tuned. The source must have an ok row. */
int source_advice_kernel(const source *device);
/* The ok rows of a kernel on the device, under every math mode. The caller frees `at`. */
row_list scope_kernel_rows(const scope *s, const source *device, int kernel);
/* The row that the report recommends for the device. Never NULL for a source with an ok row. */
const row *scope_choice(const scope *s, const source *device);
/* The launch to recommend for a kernel and pair, at the size to quote; or NULL. */
const row *scope_best(const scope *s, const source *device, int kernel, int pair);

/* The CPU's tuned row that a GPU's speed-up is measured by, or NULL. A CPU's time includes its seeding, which
 * weighs less in a larger job, so its largest job is taken if that is faster than the one that is quoted. */
const row *source_rival_row(const source *cpu, int pair);

#endif
