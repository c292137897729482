/* pibench speed. */
#include "bench/cli/commands.h"

#include "bench/cli/setup.h"
#include "bench/speed/speed.h"

#include <stdlib.h>

#define DEFAULT_POINTS 1e10

typedef struct {
    uint64_t seed, points, math;
} speed_options;

static bool read_options(const options *o, speed_options *given, error *err) {
    *given = (speed_options){DEFAULT_SEED, (uint64_t)DEFAULT_POINTS, MATH_DEFAULT};
    if (!options_single(o, AXIS_SEED, &given->seed, err)) return false;
    if (!options_single(o, AXIS_POINTS, &given->points, err)) return false;
    if (!options_single(o, AXIS_MATH, &given->math, err)) return false;
    if (given->points > JOB_MAX_POINTS / 10)
        return fail(err, STATUS_USAGE, "--points is too large for speed; use up to 1e17");
    return job_check(&(job){RNG_MRG32K3A, .seed = given->seed, .grid = 1, .block = 1}, err);
}

/* Two lines of headings keep the table narrow. */
static void print_table(const page *p, const speed_table *measured, const char *subject) {
    const device_info *info = &measured->device->info;
    char *headings = text_format("tuned over %s", info->gpu ? "curand" : "scalar");
    for (int pair = 0; pair < PAIR_COUNT; pair++) text_append(&headings, "|>%s", rng_names[pair_rng(pair)]);
    text_append(&headings, "|>geometric");
    table t = table_new(headings);
    free(headings);
    table_add(&t, "");
    for (int pair = 0; pair < PAIR_COUNT; pair++) table_add(&t, precision_names[pair_precision(pair)]);
    table_add(&t, "mean");
    for (size_t i = 0; i < measured->count; i++) {
        const speed_line *line = &measured->lines[i];
        table_add(&t, line->name);
        for (int pair = 0; pair < PAIR_COUNT; pair++) table_add(&t, show_figure(line->of[pair]).text);
        table_add(&t, show_figure(speed_geometric_mean(line)).text);
    }
    page_heading(p, "%s on %s, %s", subject, info->id, info->name);
    page_table(p, &t);
    if (measured->conclusion) page_paragraph(p, "%s", measured->conclusion);
    fflush(p->out);
}

static bool finish_table(command_setup *s, speed_table *t, const char *subject, const error *err) {
    console_clear(&s->notices);
    if (!err->status) print_table(&s->page, t, subject);
    speed_table_free(t);
    return !err->status;
}

static bool measure_device(command_setup *s, backend *device, const speed_options *given, error *err) {
    const speed_table empty = {s->meter, device, &s->notices, given->seed};
    const user_sampler **samplers = allocate(s->subjects.count, sizeof(const user_sampler *));
    size_t count = 0;
    for (size_t i = 0; i < s->subjects.count; i++) {
        if (!s->subjects.at[i]) continue;
        samplers[count] = s->subjects.at[i];
        count++;
    }
    const bool has_pi = count < s->subjects.count;
    if (has_pi) {
        speed_table t = empty;
        speed_of_pi(&t, given->points, err);
        finish_table(s, &t, "Pi", err);
    }
    if (count && !err->status) {
        speed_table t = empty;
        speed_of_samplers(&t, samplers, count, (math_id)given->math, err);
        finish_table(s, &t, "Samplers", err);
    }
    free((void *)samplers);
    return !err->status;
}

bool command_speed(const options *o, ranks *all, error *err) {
    speed_options given;
    if (!read_options(o, &given, err)) return false;
    command_setup s;
    setup_start(&s, o);
    bool ok = setup_open(&s, all, FIRST_GPU_AND_CPU, true, err);
    for (size_t d = 0; d < s.devices.count && ok; d++) ok = measure_device(&s, s.devices.at[d], &given, err);
    return setup_close(&s, err);
}
