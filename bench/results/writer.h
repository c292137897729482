/* Writes a results file so that whatever stops the program, every finished row is in it. */
#ifndef BENCH_RESULTS_WRITER_H
#define BENCH_RESULTS_WRITER_H

#include "bench/results/reader.h"

#include <sys/types.h>

typedef enum { WRITE_NEW, WRITE_OVER, WRITE_ON } write_mode;

/* Zeroed, it discards its rows. */
typedef struct {
    const char *path;
    int fd;
    bool regular; /* a file, not a pipe or a device */
    off_t kept;   /* the bytes of whole rows in it */
    bool unended; /* the last of them lacks its line break */
    bool started;
} writer;

/* Locks the file and changes nothing in it. "-" is stdout. With WRITE_ON, `existing` receives the rows
 * that will be kept: all but a last one that is torn or failed. */
bool writer_open(writer *w, const char *path, write_mode mode, results *existing, error *err);
/* The rows that WRITE_ON would keep, without touching the file, which need not exist. */
bool writer_peek(const char *path, results *existing, error *err);
/* Drops what is not kept, and writes the header if there is none. writer_add does this when it must. */
bool writer_start(writer *w, error *err);
bool writer_add(writer *w, const row *r, error *err);
/* Removes a file that is still empty. */
bool writer_close(writer *w, error *err);

#endif
