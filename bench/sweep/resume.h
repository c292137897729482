/* The rows that a resumed file already has. */
#ifndef BENCH_SWEEP_RESUME_H
#define BENCH_SWEEP_RESUME_H

#include "bench/devices/list.h"
#include "bench/jobs/subjects.h"
#include "bench/results/reader.h"

typedef struct {
    const char *label; /* for the new rows: the user's, or else the file's; or NULL */
    row_list rows;     /* those that need no measuring again, by configuration */
} finished_rows;

/* Refuses rows of another device, label or text of a sampler, and gives a notice of another version or
 * driver. The caller frees `rows.at` whatever the outcome. */
bool resume_take(finished_rows *finished, const results *existing, const device_list *devices,
                 const subject_list *subjects, const char *label, console *notices, error *err);

/* The configuration's row, or NULL. */
const row *resume_find(const finished_rows *finished, const device_info *info, const config *c);

#endif
