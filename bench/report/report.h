/* Turns results into a page of answers and charts, or into a summary for the terminal. */
#ifndef BENCH_REPORT_REPORT_H
#define BENCH_REPORT_REPORT_H

#include "bench/compare/prices.h"
#include "bench/results/dataset.h"
#include "bench/results/objective.h"
#include "bench/text/page.h"

typedef struct {
    const price_list *prices; /* or NULL */
    objective_id objective;   /* that launches are recommended by */
} report_request;

/* Writes index.html, report.md and the charts into the folder. A failure leaves the folder as it was. A NULL
 * request means no prices, and the whole job. Wrong results are no failure here: the page warns of them. */
bool report_write(const dataset *d, const report_request *request, const char *folder, error *err);

/* Fails with STATUS_WRONG if a row is wrong, or if one job has two counts. */
bool report_check(const dataset *d, error *err);

/* For the end of pibench bench: the machine, what to use, any problems, and how the machine stands beside the
 * reference results. For a sampler it ends with the conclusion. */
void report_write_summary(const page *p, const dataset *d);

#endif
