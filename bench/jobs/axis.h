/* The axes of a sweep, and the lists and ranges that give their values. */
#ifndef BENCH_JOBS_AXIS_H
#define BENCH_JOBS_AXIS_H

#include "core/backend.h"

typedef enum {
    AXIS_MATH,
    AXIS_KERNEL,
    AXIS_RNG,
    AXIS_PRECISION,
    AXIS_SEED,
    AXIS_POINTS,
    AXIS_POINTS_PER_THREAD,
    AXIS_GRID,
    AXIS_BLOCK,
    AXIS_THREADS,
    AXIS_ISA,
    AXIS_PATH,
    AXIS_RANKS,
    AXIS_COUNT
} axis_id;

#define QUOTED(text) #text
#define TEXT_OF(macro) QUOTED(macro)
#define MISSING_VALUE "a value is missing; give one, or a list with commas between"
enum { MAX_CONFIGURATIONS = 1000000 };

typedef struct {
    uint64_t value;
    bool per_multiprocessor;
} axis_value;

/* An axis that was left out has no values. */
typedef struct {
    axis_value *values;
    size_t count;
} axis;

typedef struct {
    const char *const *names; /* or NULL for numbers */
    uint64_t least, most;
    const char *fallback; /* the value of an axis left out, unless it depends on the others or the device */
} axis_kind;

extern const axis_kind axis_kinds[AXIS_COUNT];

/* Adds the values of a list to the axis. The message does not name the option. */
bool axis_parse(axis_id id, const char *text, axis *into, error *err);
/* A grid in blocks, on a card of this many multiprocessors. */
uint64_t axis_grid(axis_value grid, uint32_t multiprocessors);
void axes_free(axis *axes);

#endif
