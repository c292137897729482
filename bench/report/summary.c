/* The closing summary of pibench bench. */
#include "bench/report/report.h"

#include "bench/compare/problems.h"
#include "bench/compare/standing.h"
#include "bench/report/findings.h"
#include "bench/report/tables.h"

#include <stdlib.h>

static void write_device(const page *p, const scope *s, const source *device) {
    const row *r = device->first;
    page_heading(p, "%s: %s", r->device, r->device_name);
    findings_write_speed(p, s, device);
    findings_write_choice(p, s, device);
    tables_write_advice(p, s, device);
}

/* Beside a GPU, the CPU is only what the GPU is measured by. */
static void write_conclusions(const page *p, const scope *s) {
    for (size_t i = 0; i < s->samplers.count; i++) {
        const source *device = s->samplers.at[i];
        if (s->gpus.count && !device->gpu) continue;
        page_heading(p, "Conclusion for %s on %s", device->model, device->first->device);
        findings_write_conclusion(p, s, device);
    }
}

void report_write_summary(const page *p, const dataset *d) {
    scope s;
    scope_make(&s, d, NULL, OBJECTIVE_TOTAL);
    const source_set devices = scope_devices(&s);
    if (s.question == QUESTION_RANKING) ranking_write(p, s.ranking);
    for (size_t i = 0; i < devices.count; i++) write_device(p, &s, devices.at[i]);
    tables_write_samplers(p, &s);
    problems_write(p, d);
    standing_write(p, d);
    if (s.model && !row_is_pi(s.model)) write_conclusions(p, &s);
    scope_free(&s);
}
