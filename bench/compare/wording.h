/* The phrases and lists that compare's sections share. */
#ifndef BENCH_COMPARE_WORDING_H
#define BENCH_COMPARE_WORDING_H

#include "bench/results/dataset.h"
#include "bench/text/page.h"

enum { LONGEST_LIST = 12 }; /* of devices, without --all: the rest of the answer must stay on the screen */

#define WORDING_TUNED_DOUBLE "tuned decides most double points in float, so it does not show speed in double."

shown wording_work(int kernel, int pair); /* curand xorwow float */
shown wording_ratio(double ratio);        /* 0.833x */
shown wording_range(interval ratio);      /* 0.825 to 0.842 */
shown wording_change(double ratio);       /* 16.7% slower, 3.1% faster, 2.50 times as fast */

/* The source's name, and its bus id where it has one. The caller frees the result. */
char *wording_device(const source *s);
/* The same without the model, for what holds of the whole device. */
char *wording_hardware(const source *s);
/* "a", "a and b", "a, b and c". The caller frees the result. */
char *wording_join(const text_list *items);

/* Writes the items as a list and frees them. Unless `all`, a long list is cut short. */
void wording_write_list(const page *p, text_list *items, bool all);
/* Adds a cell that is at most so wide on a terminal. */
void wording_add_cell(const page *p, table *t, const char *text, size_t width);

#endif
