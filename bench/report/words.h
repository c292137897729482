/* Phrases that a report's sentences, tables and charts share. */
#ifndef BENCH_REPORT_WORDS_H
#define BENCH_REPORT_WORDS_H

#include "bench/results/objective.h"
#include "bench/results/row.h"
#include "bench/text/text.h"

/* What the row's job counts: "points" for pi, and "samples" for a sampler. */
const char *words_unit(const row *r);
/* "1e9 points" */
shown words_job_size(const row *r);
/* "the whole job" or "counting" */
const char *words_objective(objective_id objective);

/* The prefix in which a rate reads best: 1e9 and "G ", down to 1 and "". */
typedef struct {
    double factor;
    const char *prefix;
} rate_scale;
rate_scale words_rate_scale(double per_s);
/* "1201 G points/s", in the unit of the row's job. */
shown words_rate(const row *r, double per_s);

/* For a sentence: "132 blocks of 512 threads" on a GPU, and "16 threads" on a CPU. */
shown words_launch(const row *r);
/* For a table: "132 x 512" on a GPU, and "16 threads, avx512" on a CPU. */
shown words_launch_briefly(const row *r);

/* Whether two times are too close to call either the quicker. */
bool words_is_tie(const row *r, double seconds, double other_s);

/* "6.0412 +/- 0.0013": a sampler's estimate and standard error, to the digits that mean something. */
shown words_estimate(const row *r);

/* The day on which the row was measured, or "". */
shown words_date(const row *r);

/* Adds a copy of the name, unless it is empty or already there. */
void words_add_once(text_list *names, const char *name);

/* "a, b and c", or beyond `most` of them, "a, b and 5 more". The caller frees it. */
char *words_join_first(const text_list *names, size_t most);

/* "pi", or a sampler's name with its definitions. The caller frees it. */
char *words_sampler(const row *r);

#endif
