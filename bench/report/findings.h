/* What one device's rows show, in sentences. */
#ifndef BENCH_REPORT_FINDINGS_H
#define BENCH_REPORT_FINDINGS_H

#include "bench/report/scope.h"
#include "bench/text/page.h"

/* How fast it is, and how much faster than the CPU or than plain C. */
void findings_write_speed(const page *p, const scope *s, const source *device);
/* The generator and launch to use, and at which sizes another generator is quicker. */
void findings_write_choice(const page *p, const scope *s, const source *device);
/* How much the launch matters. */
void findings_write_launches(const page *p, const scope *s, const source *device);
/* From which size a GPU is quicker than the CPU. */
void findings_write_overtaking(const page *p, const scope *s, const source *device);
/* The conclusion for the kernel that advice is given for. */
void findings_write_conclusion(const page *p, const scope *s, const source *device);

#endif
