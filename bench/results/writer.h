/* Writes a results file so that whatever stops the program, every finished row is in it. */
#ifndef BENCH_RESULTS_WRITER_H
#define BENCH_RESULTS_WRITER_H

#include "bench/results/kept.h"

#include <sys/types.h>

/* To a file that must not exist yet, over what is in a file, or on from the end of its rows. */
typedef enum { WRITE_NEW, WRITE_OVER, WRITE_ON } write_mode;

/* Zeroed, it discards its rows. */
typedef struct {
    const char *path;
    int fd;
    int replaced_fd; /* of the narrow file that a wide one has replaced, or -1 */
    bool regular;    /* a file of our own, not stdout, a pipe or a device */
    bool started;
    kept_part kept; /* it grows with each line written */
} writer;

/* Whether the path is "-" or leads to where stdout goes, as /dev/stdout does. /dev/null does not count. */
bool writer_path_is_stdout(const char *path);

/* Locks the file and changes nothing in it. With WRITE_ON, `existing` receives the rows that will be kept:
 * all but a last one that is torn or failed. */
bool writer_open(writer *w, const char *path, write_mode mode, results *existing, error *err);
/* The rows that WRITE_ON would keep, without touching the file, which need not exist. */
bool writer_peek(const char *path, results *existing, error *err);
/* Drops what is not kept, and writes the header if there is none. writer_add does this when it must. */
bool writer_start(writer *w, error *err);
/* A narrow file stays so for pi's rows. For a sampler's, a copy with all the columns takes its place. */
bool writer_add(writer *w, const row *r, error *err);
/* Removes a file that is still empty. */
bool writer_close(writer *w, error *err);

#endif
