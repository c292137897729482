/* Decides --fail-if-slower. It passes only if all of the baseline's work was measured again, on every later
 * machine, and shown to be within the limit. docs/comparing.md gives the rules. */
#ifndef BENCH_COMPARE_GATE_H
#define BENCH_COMPARE_GATE_H

#include "bench/compare/changes.h"

/* What keeps a comparison from passing, the gravest first. */
typedef enum {
    GATE_WRONG,
    GATE_FAILED,
    GATE_MISSING,
    GATE_SLOWER,
    GATE_SHARED,
    GATE_NEW_ESTIMATE,
    GATE_UNSURE,
    GATE_OBJECTIONS
} gate_objection;

typedef struct {
    double limit;                       /* as a share of the baseline's speed */
    text_list reasons[GATE_OBJECTIONS]; /* a sentence for each device that has the objection */
    size_t judged;                      /* kernels, generators and precisions, over all devices */
    bool by_error; /* some were an edited sampler's, judged by the time to reach a given error */
} gate;

gate gate_judge(const changes *c, double limit);
void gate_free(gate *g);

/* That of the gravest objection, or STATUS_OK. */
status_code gate_status(const gate *g);
/* Writes the reasons and frees them, and ends with one line that begins PASS, FAIL or INCONCLUSIVE. */
void gate_write(const page *p, gate *g, bool all);

#endif
