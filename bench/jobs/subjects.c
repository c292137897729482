#include "bench/jobs/subjects.h"

#include "bench/results/row.h"

#include <stdlib.h>
#include <string.h>

static void add_subject(subject_list *subjects, user_sampler *s) {
    subjects->at = grow((void *)subjects->at, subjects->count, sizeof(user_sampler *));
    subjects->at[subjects->count] = s;
    subjects->count++;
}

/* Rows know a sampler only by its file's name. */
static bool check_names_differ(const text_list *paths, error *err) {
    for (size_t i = 0; i < paths->count; i++)
        for (size_t earlier = 0; earlier < i; earlier++) {
            const char *name = basename(paths->items[i]);
            if (strcmp(name, basename(paths->items[earlier])) != 0) continue;
            return fail(err, STATUS_USAGE,
                        "--sampler names '%.200s' twice, and their rows could not be told apart; rename one",
                        name);
        }
    return true;
}

bool subjects_load(subject_list *subjects, const text_list *paths, const sampler_settings *settings,
                   console *notices, error *err) {
    if (!check_names_differ(paths, err)) return false;
    if (!paths->count) add_subject(subjects, NULL);
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        if (!strcmp(path, BUILT_IN_SAMPLER)) {
            add_subject(subjects, NULL);
            continue;
        }
        if (!strcasecmp(basename(path), BUILT_IN_SAMPLER))
            return fail(err, STATUS_USAGE, "--sampler '%.200s' has the built-in job's name; call it pi.c",
                        path);
        user_sampler *loaded = sampler_read(path, settings, notices, err);
        if (!loaded) return false;
        add_subject(subjects, loaded);
    }
    return true;
}

void subjects_free(subject_list *subjects) {
    for (size_t i = 0; i < subjects->count; i++) sampler_free(subjects->at[i]);
    free((void *)subjects->at);
}

bool subjects_have_sampler(const subject_list *subjects) {
    for (size_t i = 0; i < subjects->count; i++)
        if (subjects->at[i]) return true;
    return false;
}
