/* The parts that pi's table and the samplers' share. */
#ifndef BENCH_SPEED_RATIO_H
#define BENCH_SPEED_RATIO_H

#include "bench/results/objective.h"
#include "bench/speed/speed.h"

/* In seconds a point. */
typedef struct {
    double setup, count, total;
} pace;

typedef struct {
    pace baseline, tuned;
} pace_pair;

bool speed_time_in_turns(const speed_table *t, const config *baseline, const config *tuned, pace_pair *paces,
                         error *err);
/* For short jobs on one core: the least time of several runs of each, in turns. Other work on the machine can
 * only add to such a time. */
bool speed_time_least(const speed_table *t, const config *baseline, const config *tuned, pace_pair *paces,
                      error *err);
/* Gives a GPU's configuration its best launch, and a sampler's the best choices for its compiler. */
bool speed_tune(const speed_table *t, config *c, objective_id objective, double budget_s, error *err);

/* Adds a line with nothing measured, and returns its index. It takes the name over. */
size_t speed_add_line(speed_table *t, char *name);
/* Three lines: the baseline's counting rate, tuned's, and their ratio. Returns the first one's index. */
size_t speed_add_counting_lines(speed_table *t, const char *subject, char *ratio_name);
void speed_record_counting(speed_table *t, size_t first_line, int pair, const pace_pair *paces);

#endif
