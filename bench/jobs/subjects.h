/* What --sampler names: the built-in pi, and users' files. */
#ifndef BENCH_JOBS_SUBJECTS_H
#define BENCH_JOBS_SUBJECTS_H

#include "bench/sampler/load.h"

/* Start it zeroed, and free it whatever the outcome. */
typedef struct {
    user_sampler **at; /* NULL stands for pi */
    size_t count;
} subject_list;

/* With no paths, the subject is pi. */
bool subjects_load(subject_list *subjects, const text_list *paths, const sampler_settings *settings,
                   console *notices, error *err);
void subjects_free(subject_list *subjects);
bool subjects_have_sampler(const subject_list *subjects);

#endif
