/* pibench check: soaks every device at once, and prints a verdict for each. */
#include "bench/cli/commands.h"

#include "bench/check/verdict.h"
#include "bench/cli/workbench.h"
#include "bench/cluster/open.h"
#include "bench/measure/drive.h"
#include "core/stop.h"
#include "cpu/host.h"

#include <inttypes.h>
#include <math.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const options *options;
    workbench bench;
    dataset given, built_in;
    soak_plan plans[2]; /* for a CPU and for a GPU */
    soak_result *results;
    verdict *verdicts;
    size_t count;
} checkup;

static bool load_known(checkup *c, error *err) {
    text_list references = results_references();
    const bool ok =
        dataset_load(&c->given, &c->options->against, err) && dataset_load(&c->built_in, &references, err);
    text_list_free(&references);
    return ok;
}

/* Each member of a team is checked by itself. */
static bool open_devices(checkup *c, ranks *all, error *err) {
    options single = *c->options;
    text_list members = {0};
    for (size_t i = 0; !all && i < single.devices.count && !err->status; i++)
        open_members(single.devices.items[i], &members, err);
    if (!all) single.devices = members;
    if (!err->status) workbench_open(&c->bench, &single, all, EVERY_GPU, err);
    text_list_free(&members);
    const rig *r = &c->bench.rig;
    uint32_t cpus = 0;
    for (size_t d = 0; d < r->count; d++) cpus += !r->devices[d].backend->info.gpu;
    for (size_t d = 0; d < r->count && cpus > 1; d++)
        if (!r->devices[d].backend->info.gpu)
            r->devices[d].backend->info.threads = host_cores_shared(cpus, cpus);
    return !err->status;
}

/* The jobs are those of every preset's core, so that any results file can judge. */
static bool make_plan(checkup *c, bool gpu, error *err) {
    soak_plan *load = &c->plans[gpu];
    uint64_t points = (uint64_t)(gpu ? CORE_GPU_POINTS : CORE_ANY_POINTS), seed = DEFAULT_SEED;
    if (load->duration_s) return true;
    if (!options_single(c->options, AXIS_POINTS, &points, err) ||
        !options_single(c->options, AXIS_SEED, &seed, err))
        return false;
    load->duration_s = c->options->duration_s;
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
        load->configs[pair] = (config){job_default(pair, seed, points), gpu ? KERNEL_CURAND : KERNEL_TUNED};
        if (!job_check(&load->configs[pair].job, err)) return false;
    }
    return true;
}

static bool check_against(const checkup *c, error *err) {
    const rig *r = &c->bench.rig;
    bool judges = !c->options->against.count;
    for (const device *d = r->devices; d < r->devices + r->count; d++)
        judges |= !isnan(verdict_known_rate(&c->given, &d->backend->info, &c->plans[d->backend->info.gpu]));
    const device_info *first = &r->devices->backend->info;
    return judges ||
           fail(
               err, STATUS_USAGE,
               "--against %.200s has no rows of %s for all six pairs at %s points%s; make it with pibench check -o on a healthy one",
               c->options->against.items[0], first->name,
               show_size(c->plans[first->gpu].configs->job.points).text,
               first->gpu ? "" : " and these threads");
}

/* A CPU's name says too little of its clock and its neighbours for built-in results to judge it. */
static double known_rate(const checkup *c, const device_info *info) {
    const double given = verdict_known_rate(&c->given, info, &c->plans[info->gpu]);
    return isnan(given) && info->gpu ? verdict_known_rate(&c->built_in, info, &c->plans[info->gpu]) : given;
}

static bool replay(checkup *c, bool gpu, error *err) {
    soak_plan *load = &c->plans[gpu];
    rig *r = &c->bench.rig;
    for (int pair = 0; pair < PAIR_COUNT && load->duration_s; pair++) {
        const config other = audit_replay_config(&(device_info){.gpu = gpu}, &load->configs[pair], true);
        driver run;
        piece_result result;
        if (!driver_start(&run, r->auditor.cpu, &other, err) ||
            !driver_pass(&run, &(pass){0}, &result, err) || !audit_estimate(&other.job, result.hits, err))
            return false;
        load->hits[pair] = result.hits;
    }
    return true;
}

static void soak_all(checkup *c) {
    const rig *r = &c->bench.rig;
    c->count = r->ranks ? r->devices->backend->info.ranks : r->count;
    c->results = allocate(c->count, sizeof *c->results);
    if (r->ranks) {
        ranks_soak(r->ranks, &c->plans[r->devices->backend->info.gpu], c->results);
        return;
    }

    omp_set_max_active_levels(2);
#pragma omp parallel for num_threads(r->count) schedule(static, 1)
    for (size_t d = 0; d < r->count; d++)
        soak(r->devices[d].backend, &c->plans[r->devices[d].backend->info.gpu], &c->results[d]);
}

static shown show_change(double ratio) {
    return isnan(ratio) ? (shown){""} : show("%+.1f%%", 100 * (ratio - 1));
}

static void print_verdicts(const checkup *c) {
    static const char *const words[] = {
        [STATUS_OK] = "ok", [STATUS_FAILED] = "FAILED", [STATUS_WRONG] = "WRONG", [STATUS_SLOW] = "SLOW"};
    table t = table_new(
        ">#|host|device|model|bus id|>rate|>change|>clock|>temp|throttle|>over peers|>over known|verdict");
    size_t unjudged = 0;
    for (const verdict *v = c->verdicts; v < c->verdicts + c->count; v++) {
        const soak_result *s = v->soak;
        const bool judged = v->fault.status || !isnan(fmin(v->over_peers, v->over_known));
        unjudged += !judged;
        table_addf(&t, "%td", v - c->verdicts);
        table_add(&t, s->host);
        table_add(&t, s->info.id);
        table_add(&t, s->info.name);
        table_add(&t, s->info.bus_id);
        table_add(&t, show_rate(v->points_per_s).text);
        table_add(&t, show_change(v->change).text);
        table_add(&t, show_unit(s->reading.clock_mhz, " MHz").text);
        table_add(&t, show_unit(s->reading.temperature_c, " C").text);
        table_add(&t, s->reading.throttle);
        table_add(&t, show_change(v->over_peers).text);
        table_add(&t, show_change(v->over_known).text);
        table_add(&t, judged ? words[v->fault.status] : "counts ok, speed not judged");
    }
    const page *p = &c->bench.page;
    page_table(p, &t);
    if (unjudged)
        page_paragraph(
            p,
            "There is nothing to judge the speed of %zu of %zu by: no other device of the model, and no known "
            "results for it. Give --against a file from pibench check or bench on a healthy one.",
            unjudged, c->count);
    page_paragraph(
        p,
        "Every count was checked against a replay on the CPU. A rate is the geometric mean of six pairs, and its "
        "change is from the first third of the time to the last. Memory and interconnect were not tested.");
}

static size_t different_devices(const checkup *c) {
    size_t count = 0;
    for (const soak_result *s = c->results; s < c->results + c->count; s++) {
        const soak_result *first = c->results;
        while (first < s && !(s->info.gpu && !strcmp(first->info.uuid, s->info.uuid))) first++;
        count += first == s && (s->info.gpu || c->options->devices.count);
    }
    return count;
}

/* Every fault is named. The gravest gives the status. */
static void conclude(checkup *c, error *err) {
    static const status_code gravity[] = {STATUS_WRONG, STATUS_FAILED, STATUS_SLOW};
    const size_t found = different_devices(c);
    for (size_t g = 0; g < COUNT_OF(gravity); g++) {
        if (gravity[g] == STATUS_SLOW && found < c->options->expect) {
            error_set(err, STATUS_FAILED,
                      "--expect %" PRIu64 ", but only %zu %s here; see pibench info and nvidia-smi",
                      c->options->expect, found, c->options->devices.count ? "found" : "GPUs found");
        }
        for (const verdict *v = c->verdicts; v < c->verdicts + c->count; v++) {
            if (v->fault.status != gravity[g]) continue;
            error named = v->fault;
            error_prefix(&named, "#%td, %s on %s%s%s", v - c->verdicts, v->soak->info.id, v->soak->host,
                         v->soak->info.gpu ? " at " : "", v->soak->info.bus_id);
            if (err->status) console_notice(&c->bench.rig.console, "%s", named.message);
            error_set(err, named.status, "%s", named.message);
        }
    }
}

static void examine(checkup *c, error *err) {
    console_notice(&c->bench.rig.console, "replaying the jobs on the CPU, then loading every device for %s",
                   show_seconds(c->options->duration_s).text);
    if (!replay(c, false, err) || !replay(c, true, err)) return;
    soak_all(c);

    c->verdicts = allocate(c->count, sizeof *c->verdicts);
    for (size_t i = 0; i < c->count; i++) {
        c->verdicts[i] = verdict_of_counts(&c->bench.rig, &c->plans[c->results[i].info.gpu], &c->results[i]);
        c->verdicts[i].known_rate = known_rate(c, &c->results[i].info);
    }
    verdicts_judge_speed(c->verdicts, c->count, c->options->tolerance);
    print_verdicts(c);
    fflush(stdout);
    conclude(c, err);
    for (size_t i = 0; i < c->count * PAIR_COUNT; i++) {
        const row *w = &c->verdicts[i / PAIR_COUNT].rows[i % PAIR_COUNT];
        if ((w->status != ROW_OK || w->samples) && !writer_add(&c->bench.out, w, err)) return;
    }
    stop_check(err);
}

bool command_check(const options *o, ranks *all, error *err) {
    checkup c = {o};
    bool ok = load_known(&c, err) && open_devices(&c, all, err);
    for (size_t d = 0; ok && d < c.bench.rig.count; d++)
        ok = make_plan(&c, c.bench.rig.devices[d].backend->info.gpu, err);
    if (ok && check_against(&c, err) && workbench_output(&c.bench, o, o->output, err)) examine(&c, err);
    free(c.verdicts);
    free(c.results);
    dataset_free(&c.given);
    dataset_free(&c.built_in);
    return workbench_close(&c.bench, err);
}
