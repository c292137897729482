#include "bench/check/check.h"

#include "bench/jobs/presets.h"
#include "bench/measure/audit.h"
#include "core/stop.h"
#include "cpu/cpu.h"
#include "cpu/host.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static const soak_plan *plan_for(const checkup *c, const device_info *info) {
    return info->gpu ? &c->for_gpu : &c->for_cpu;
}

static bool load_known_results(checkup *c, error *err) {
    if (!dataset_load(&c->given, c->request.against, err)) return false;
    text_list references = results_references();
    const bool ok = dataset_load(&c->built_in, &references, err);
    text_list_free(&references);
    return ok;
}

/* curand works a card's integer, FP32 and FP64 units alike, which tuned does not. */
static bool make_plan(const check_request *request, bool gpu, soak_plan *plan, error *err) {
    const uint64_t core_points = (uint64_t)(gpu ? CORE_GPU_POINTS : CORE_ANY_POINTS);
    plan->duration_s = request->duration_s;
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
        const job j = job_default(pair, request->seed, request->points ? request->points : core_points);
        if (!job_check(&j, err)) return false;
        plan->configs[pair] = (config){j, gpu ? KERNEL_CURAND : KERNEL_TUNED};
    }
    return true;
}

static bool is_covered_by_given(const checkup *c, const device_info *info) {
    return !isnan(verdict_known_rates(&c->given, info, plan_for(c, info)).of[0]);
}

/* Refuses --against files that could judge none of the working devices. */
static bool check_against_fits(const checkup *c, error *err) {
    if (!c->request.against->count) return true;
    const device_info *unjudged = NULL;
    for (size_t i = 0; i < c->fleet.count; i++) {
        const soak_result *device = &c->fleet.results[i];
        if (is_covered_by_given(c, &device->info)) return true;
        if (!device->failure.status) unjudged = &device->info;
    }
    if (!unjudged) return true;
    return fail(
        err, STATUS_USAGE,
        "--against %.200s has no rows of %s for all six pairs at %s points%s, leaving out slow and shared "
        "ones; make it with pibench check -o on a healthy, idle device",
        c->request.against->items[0], unjudged->name,
        show_size(plan_for(c, unjudged)->configs[0].job.points).text,
        unjudged->gpu ? "" : " and these threads");
}

bool check_prepare(checkup *c, const check_request *request, error *err) {
    c->request = *request;
    c->recorder.label = request->label;
    if (!load_known_results(c, err)) return false;
    if (!make_plan(request, false, &c->for_cpu, err)) return false;
    if (!make_plan(request, true, &c->for_gpu, err)) return false;
    if (!fleet_open(&c->fleet, request->devices, request->ranks, err)) return false;
    return check_against_fits(c, err);
}

/* The first device of the kind that could be opened, or NULL. */
static const device_info *working_device(const fleet *f, bool gpu) {
    for (size_t i = 0; i < f->count; i++)
        if (f->results[i].info.gpu == gpu && !f->results[i].failure.status) return &f->results[i].info;
    return NULL;
}

/* Agreement among the devices proves nothing, so the right counts come from another kernel on the CPU. */
static bool find_right_counts(backend *cpu, const device_info *device, soak_plan *plan, error *err) {
    for (int pair = 0; pair < PAIR_COUNT; pair++) {
        const config replay = audit_replay_config(device, &plan->configs[pair], true);
        driver d;
        piece_result result;
        if (!driver_start(&d, cpu, &replay, err)) return false;
        if (!driver_checked_pass(&d, &(pass){0}, &result, err)) return false;
        plan->hits[pair] = result.hits;
    }
    return true;
}

static bool replay_jobs(checkup *c, console *notices, error *err) {
    const device_info *a_cpu = working_device(&c->fleet, false);
    const device_info *a_gpu = working_device(&c->fleet, true);
    if (!a_cpu && !a_gpu) return true;
    console_notice(notices, "replaying the jobs on the CPU, then loading every device for %s",
                   show_seconds(c->request.duration_s).text);
    backend *cpu = cpu_open(host_cores());
    if (a_cpu) find_right_counts(cpu, a_cpu, &c->for_cpu, err);
    if (a_gpu && !err->status) find_right_counts(cpu, a_gpu, &c->for_gpu, err);
    cpu->close(cpu);
    return !err->status;
}

/* A CPU's name says too little of its clock and its neighbours for built-in results to judge it. */
static pair_rates known_rates(const checkup *c, const device_info *info) {
    const bool use_built_in = info->gpu && !is_covered_by_given(c, info);
    return verdict_known_rates(use_built_in ? &c->built_in : &c->given, info, plan_for(c, info));
}

bool check_run(checkup *c, console *notices, error *err) {
    if (!replay_jobs(c, notices, err)) return false;
    fleet_soak(&c->fleet, &c->for_cpu, &c->for_gpu);
    c->verdicts = allocate(c->fleet.count, sizeof *c->verdicts);
    for (size_t i = 0; i < c->fleet.count; i++) {
        const soak_result *soak = &c->fleet.results[i];
        c->verdicts[i] = verdict_of_counts(&c->recorder, plan_for(c, &soak->info), soak);
        c->verdicts[i].known = known_rates(c, &soak->info);
    }
    verdicts_judge_speed(c->verdicts, c->fleet.count, c->request.tolerance);
    return true;
}

/* After Ctrl-C, a pair may have had no turn. */
bool check_write_rows(const checkup *c, writer *out, error *err) {
    for (size_t i = 0; i < c->fleet.count; i++)
        for (int pair = 0; pair < PAIR_COUNT; pair++) {
            const row *r = &c->verdicts[i].rows[pair];
            const bool had_no_turn = r->status == ROW_OK && !r->samples;
            if (had_no_turn) continue;
            if (!writer_add(out, r, err)) return false;
        }
    return true;
}

/* A card that is named twice, or that two ranks share, counts once. */
static bool is_new_device(const fleet *f, size_t index) {
    const device_info *info = &f->results[index].info;
    if (!soak_device_was_found(info)) return false;
    if (!info->gpu) return true;
    for (size_t earlier = 0; earlier < index; earlier++)
        if (text_equal(f->results[earlier].info.uuid, info->uuid)) return false;
    return true;
}

static error too_few_devices(const checkup *c) {
    size_t found = 0;
    for (size_t i = 0; i < c->fleet.count; i++)
        if (is_new_device(&c->fleet, i)) found++;
    error missing = {0};
    if (found < c->request.expected_devices)
        error_set(&missing, STATUS_FAILED,
                  "--expect %" PRIu64 ", but only %zu %s here; see pibench info and nvidia-smi",
                  c->request.expected_devices, found, c->request.devices->count ? "found" : "GPUs found");
    return missing;
}

/* The message starts with the device's name. Going unjudged is a fault only under --against. */
static error fault_of(const checkup *c, size_t index) {
    const verdict *v = &c->verdicts[index];
    const device_info *info = &v->soak->info;
    error fault = v->fault;
    if (v->soak->failure.status == STATUS_STOPPED && !stop_is_asked())
        error_set(&fault, STATUS_FAILED, "its rank was stopped before the time was up");
    if (c->request.against->count && !verdict_judged_speed(v) && !stop_is_asked())
        error_set(&fault, STATUS_INCONCLUSIVE, "its speed was not judged, since --against has no rows of %s",
                  info->name);
    if (!fault.status) return fault;
    if (!soak_device_was_found(info) && !c->request.devices->count)
        error_append(&fault, ". To check the CPU, give --device cpu");
    error_prefix(&fault, "#%zu, %s on %s%s%s", index, info->id, v->soak->host, *info->bus_id ? " at " : "",
                 info->bus_id);
    return fault;
}

/* The first fault becomes the error, and each later one a notice. */
static void report_fault(const error *fault, console *notices, error *err) {
    if (err->status) console_notice(notices, "%s", fault->message);
    error_take(err, fault);
}

bool check_conclude(const checkup *c, console *notices, error *err) {
    static const status_code by_gravity[] = {STATUS_WRONG, STATUS_FAILED, STATUS_SLOW, STATUS_INCONCLUSIVE};
    const error missing = too_few_devices(c);
    for (size_t g = 0; g < COUNT_OF(by_gravity); g++) {
        for (size_t i = 0; i < c->fleet.count; i++) {
            const error fault = fault_of(c, i);
            if (fault.status == by_gravity[g]) report_fault(&fault, notices, err);
        }
        if (missing.status == by_gravity[g]) report_fault(&missing, notices, err);
    }
    stop_check(err);
    return !err->status;
}

void check_free(checkup *c) {
    free(c->verdicts);
    fleet_close(&c->fleet);
    recorder_free(&c->recorder);
    dataset_free(&c->given);
    dataset_free(&c->built_in);
}
