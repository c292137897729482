/* What a job came to, and whether two answers to one job agree. Disagreement has STATUS_WRONG. */
#ifndef BENCH_MEASURE_ANSWER_H
#define BENCH_MEASURE_ANSWER_H

#include "core/backend.h"

typedef struct {
    uint64_t hits;              /* pi's */
    double estimate, std_error; /* a sampler's */
} answer;

answer answer_of(const config *c, const piece_result *whole_job);

/* Pi must lie within chance of its known value. A sampler has none. */
bool answer_check_plausible(const job *j, const answer *a, error *err);
/* A repeat on one device must have the same bits, unless the device is made of unlike ones. */
bool answer_check_repeat(const device_info *device, const config *c, const answer *first, const answer *again,
                         error *err);

/* The first answer to each job. Start it zeroed. */
typedef struct {
    void *tree;
} answer_book;

/* Enters the answer, or checks it against the first that any device gave for the job. */
bool answer_book_check(answer_book *book, const job *j, const answer *a, const char *device, kernel_id kernel,
                       error *err);
void answer_book_free(answer_book *book);

#endif
