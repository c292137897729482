/* The system's C compiler: $CC, or else cc. No shell is involved. Any thread may call these. */
#ifndef BENCH_SAMPLER_CC_H
#define BENCH_SAMPLER_CC_H

#include "core/error.h"

/* `flags` have spaces between them. A text that does not compile fails with STATUS_USAGE, and the compiler's
 * own message. */

/* Returns a handle for dlsym, or NULL. */
void *cc_load_library(const char *source, const char *flags, error *err);

/* The caller frees both, whatever the outcome. */
typedef struct {
    char *assembly, *warnings;
} cc_listing;

bool cc_list(const char *source, const char *flags, cc_listing *listing, error *err);

/* Records a compiler's complaint, keeping its lines. */
void compiler_complaint(error *err, const char *compiler, const char *log);

#endif
