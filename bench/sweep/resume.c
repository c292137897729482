#include "bench/sweep/resume.h"

#include "bench/jobs/describe.h"
#include "bench/version.h"

#include <inttypes.h>
#include <string.h>

static const device_info *device_of(const row *r, const device_list *devices) {
    for (size_t d = 0; d < devices->count; d++)
        if (text_equal(devices->at[d]->info.id, r->device)) return &devices->at[d]->info;
    return NULL;
}

static bool check_device(const row *r, const device_info *info, error *err) {
    if (!info)
        return fail(err, STATUS_USAGE,
                    "--resume: the file has rows from %s (%s), which is not among this sweep's devices; "
                    "name it with --device, or start a new file",
                    r->device, r->device_name);
    if (!text_equal(info->name, r->device_name))
        return fail(err, STATUS_USAGE,
                    "--resume: the file's %s is '%s', but here it is '%s'; start a new file", r->device,
                    r->device_name, info->name);
    /* Cards of one name come in several sizes, and so do the slices of one card. */
    if (r->multiprocessors != UNKNOWN && r->multiprocessors != info->multiprocessors)
        return fail(err, STATUS_USAGE,
                    "--resume: the file's %s has %" PRIu64
                    " multiprocessors, but this one has %u; start a new file",
                    r->device, r->multiprocessors, info->multiprocessors);
    if (*r->capability && !text_equal(r->capability, info->capability))
        return fail(err, STATUS_USAGE, "--resume: the file's %s is %s, but this one is %s; start a new file",
                    r->device, r->capability, info->capability);
    return true;
}

static bool check_label(const row *r, const char *label, error *err) {
    if (text_equal(r->label, label)) return true;
    if (!*r->label)
        return fail(
            err, STATUS_USAGE,
            "--resume: the file has rows with no label, and these would have '%s'; leave --label out, or "
            "start a new file",
            label);
    return fail(err, STATUS_USAGE,
                "--resume: the file has rows labelled '%s', not '%s'; leave --label out, or start a new file",
                r->label, label);
}

static bool check_sampler(const row *r, const subject_list *subjects, error *err) {
    for (size_t i = 0; i < subjects->count; i++) {
        if (!subjects->at[i]) continue;
        const sampler_facts *facts = &subjects->at[i]->facts;
        const bool same_model = text_equal(facts->name, r->sampler) && text_equal(facts->defines, r->defines);
        if (!same_model || text_equal(facts->hash, r->sampler_hash)) continue;
        return fail(
            err, STATUS_USAGE,
            "--resume: %s has changed since the file's rows were measured; start a new file, and compare the two",
            facts->name);
    }
    return true;
}

/* Says so the first time that the file's value differs from today's. */
static void notice_change(const char *what, const char *then, const char *now, bool *said, console *notices) {
    if (*said || !*then || text_equal(then, now)) return;
    console_notice(notices,
                   "the file has rows from %s %s, and the new ones are from %s; reports will show both", what,
                   then, now);
    *said = true;
}

static void notice_changes(const results *existing, const device_list *devices, console *notices) {
    bool version = false, compiler = false, toolkit = false, driver = false;
    for (size_t i = 0; i < existing->count; i++) {
        const row *r = &existing->rows[i];
        const device_info *info = device_of(r, devices);
        if (!info) continue;
        notice_change("pibench", r->version, PIBENCH_VERSION, &version, notices);
        notice_change("the compiler", r->compiler, PIBENCH_COMPILER, &compiler, notices);
        notice_change("the toolkit", r->toolkit, info->toolkit, &toolkit, notices);
        if (!text_equal(r->driver, info->driver_cuda))
            notice_change("the driver", r->driver, info->driver, &driver, notices);
    }
}

bool resume_take(finished_rows *finished, const results *existing, const device_list *devices,
                 const subject_list *subjects, const char *label, console *notices, error *err) {
    *finished = (finished_rows){.label = label};
    if (!existing->count) return true;
    if (!label) finished->label = existing->rows[0].label;
    for (size_t i = 0; i < existing->count; i++) {
        const row *r = &existing->rows[i];
        if (!check_device(r, device_of(r, devices), err)) return false;
        if (!check_label(r, finished->label, err)) return false;
        if (!check_sampler(r, subjects, err)) return false;
        if (r->status != ROW_FAILED) row_list_add(&finished->rows, r);
    }
    row_list_sort(&finished->rows, row_order_configuration);
    notice_changes(existing, devices, notices);
    return true;
}

const row *resume_find(const finished_rows *finished, const device_info *info, const config *c) {
    if (!finished->rows.count) return NULL;
    const row key = describe_as_row(info, c);
    const row_list found = row_list_find(&finished->rows, &key, row_order_configuration);
    return found.count ? found.at[0] : NULL;
}
