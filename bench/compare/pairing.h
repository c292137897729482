/* Matches one source's rows with a baseline's. */
#ifndef BENCH_COMPARE_PAIRING_H
#define BENCH_COMPARE_PAIRING_H

#include "bench/compare/ratio.h"

typedef struct {
    match *at;
    size_t count;
} match_list;

typedef struct {
    const source *base, *other;
    bool row_by_row; /* the same hardware, with configurations in common */
    match_list rows; /* by configuration if so, else the best launches for each workload; in workload order */
    match_list leads; /* the best launches for one workload of each kernel and pair, curand's first */
    double scatter;   /* of `rows`, if row by row */
    size_t unmatched; /* ok rows of either */
} pairing;

pairing pairing_make(const source *base, const source *other);
allowance pairing_allowance(const pairing *p, size_t comparisons);
/* Whether a row of the baseline, or of the other source, has a counterpart. */
bool pairing_matches(const pairing *p, const row *w, bool of_base);
void pairing_free(pairing *p);

/* The matches of a kernel, a generator and a precision, any of which may be ANY. The caller frees `at`. */
enum { ANY = -1 };
match_list match_list_select(const match_list *list, int kernel, int rng, int precision);

/* The baseline's source to set `s` against: the same device, else the same model, else the same kind. */
const source *pairing_baseline(const dataset *d, const source *s);

#endif
