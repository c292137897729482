/* Reads results files as people keep them. docs/columns.md says what is accepted. */
#ifndef BENCH_RESULTS_READER_H
#define BENCH_RESULTS_READER_H

#include "bench/results/row.h"
#include "bench/text/text.h"

#define RESULTS_MAX_BYTES ((size_t)1 << 30)
enum { RESULTS_MAX_FIELD = 4096, RESULTS_MAX_LINE = 1 << 16, RESULTS_MAX_ROWS = 2000000 };
#define REFERENCE_PREFIX "reference:"

/* Start it zeroed. It owns its rows' texts. */
typedef struct {
    row *rows;
    size_t count;
    text_list texts;
} results;

/* Both add to `into`, which must be freed whatever the outcome. A path of "reference:NAME" is built in, and
 * "-" is stdin. `bytes` lie within a string that ends with a NUL. */
bool results_read(const char *path, results *into, error *err);
bool results_parse(const char *name, const char *bytes, size_t size, results *into, error *err);
void results_free(results *r);

/* The paths of the built-in reference results. */
text_list results_references(void);

#endif
