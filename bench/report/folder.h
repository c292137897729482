/* Makes a report's files apart from the folder's, and then moves them in. A hidden list in the folder holds
 * a hash of each file written, so that nobody's own or edited file is ever replaced. */
#ifndef BENCH_REPORT_FOLDER_H
#define BENCH_REPORT_FOLDER_H

#include "bench/text/text.h"

typedef struct {
    const char *target;
    char *path;      /* where to make the files */
    text_list names; /* of those to publish */
    int target_fd;   /* locked, so that two reports take turns */
} draft;

/* Close it whatever the outcome. */
bool draft_open(draft *d, const char *target, error *err);
/* Makes a file to publish. Returns NULL on failure. */
FILE *draft_create(draft *d, const char *name, const char *suffix, error *err);
/* Marks a file that another program made in the draft for publishing, if it is there. */
void draft_adopt(draft *d, const char *name, const char *suffix);
bool draft_publish(const draft *d, error *err);
/* Removes what is left of the draft. */
void draft_close(draft *d);

#endif
