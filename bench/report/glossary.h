#ifndef BENCH_REPORT_GLOSSARY_H
#define BENCH_REPORT_GLOSSARY_H

#include "bench/report/scope.h"
#include "bench/text/page.h"

/* The words that the report uses, with their meanings. */
void glossary_write(const page *p, const scope *s);

#endif
