/* A failure travels as a status and a message up to main, which prints it and exits. */
#ifndef CORE_ERROR_H
#define CORE_ERROR_H

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    STATUS_OK,
    STATUS_FAILED, /* up to STATUS_INCONCLUSIVE, the value is the exit status */
    STATUS_USAGE,
    STATUS_WRONG,
    STATUS_SLOW,
    STATUS_INCONCLUSIVE,
    STATUS_UNFIT,       /* the device cannot take this configuration, but can take others */
    STATUS_STOPPED,     /* by Ctrl-C or SIGTERM */
    STATUS_OUT_OF_TIME, /* a pass over a job would have overrun the time that it was given */
} status_code;

typedef struct {
    status_code status;
    char message[2048]; /* room for a compiler's complaint about a sampler */
    bool keeps_lines;   /* the message has line breaks of its own, and no other control characters */
} error;

/* Records the failure unless `err` already holds one. */
__attribute__((format(printf, 3, 4))) void error_set(error *err, status_code status, const char *format, ...);
/* The same as a false value, for `return fail(...)`. */
#define fail(...) (error_set(__VA_ARGS__), false)

/* Records `cause` unless `err` already holds a failure. */
void error_take(error *err, const error *cause);

/* Puts context in front of the message. */
__attribute__((format(printf, 2, 3))) void error_prefix(error *err, const char *format, ...);
/* Adds text to the end of the message. */
void error_append(error *err, const char *text);

/* Returns what an allocator gave, and aborts if that is NULL: input limits keep allocations modest. */
__attribute__((returns_nonnull)) void *must(void *allocation);
/* A zeroed array, never NULL. */
__attribute__((returns_nonnull)) void *allocate(size_t count, size_t size);
/* Returns `items` with room for element `count`, in an array that only ever grows by one. */
__attribute__((returns_nonnull)) void *grow(void *items, size_t count, size_t size);

#endif
