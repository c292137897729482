/* A report's tables. In each, the result comes right after the names, so that a phone shows it. */
#ifndef BENCH_REPORT_TABLES_H
#define BENCH_REPORT_TABLES_H

#include "bench/report/scope.h"
#include "bench/text/page.h"

/* The launch to use for each generator and precision, with the tuned kernel and the one it is set against. */
void tables_write_advice(const page *p, const scope *s, const source *device);
/* The fastest counting of each kernel, generator and precision, with its energy. */
void tables_write_counting(const page *p, const source *device);
/* One line for each device and each sampler besides the leading one. */
void tables_write_samplers(const page *p, const scope *s);
/* The hardware and versions of each device that is not from pibench check. */
void tables_write_machines(const page *p, const scope *s);

#endif
