/* What a launch is chosen by: the whole job, or counting alone. */
#ifndef BENCH_RESULTS_OBJECTIVE_H
#define BENCH_RESULTS_OBJECTIVE_H

typedef enum { OBJECTIVE_TOTAL, OBJECTIVE_COUNT } objective_id;
/* Ends with NULL. */
extern const char *const objective_names[];

#endif
