#include "bench/measure/rig.h"

#include "bench/cluster/open.h"
#include "core/clock.h"
#include "cpu/host.h"
#include "kernels/gpu.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool model_seen_before(uint32_t index) {
    device_info card, earlier;
    error ignored = {0};
    for (uint32_t i = 0; i < index && gpu_describe(index, &card, &ignored); i++)
        if (gpu_describe(i, &earlier, &ignored) && !strcmp(card.name, earlier.name)) return true;
    return false;
}

static text_list choose_devices(rig *r, default_devices which) {
    text_list names = {0};
    error why = {0};
    const uint32_t gpus = which == THE_GPU ? 1 : gpu_count(&why);
    if (why.status) console_notice(&r->console, "using the CPU alone, because %s", why.message);
    if (gpus && r->ranks) {
        text_list_add(&names, text_format("gpu"));
        return names;
    }
    for (uint32_t i = 0; i < gpus; i++)
        if (!i || which == EVERY_GPU || (which == EACH_MODEL_AND_CPU && !model_seen_before(i)))
            text_list_add(&names, text_format("gpu:%u", i));
    if (!gpus || which == FIRST_GPU_AND_CPU || which == EACH_MODEL_AND_CPU)
        text_list_add(&names, text_format("cpu"));
    return names;
}

static bool add_device(rig *r, const char *name, double start_s, error *err) {
    backend *b =
        r->ranks ? ranks_open(r->ranks, name, &r->console, err) : open_device(name, host_cores(), err);
    if (!b) return false;
    b->info.startup_s = clock_now_s() - start_s;
    r->devices[r->count++] = (device){.backend = b, .telemetry = telemetry_open(&b->info), .drift = NAN};
    for (uint32_t i = 0; b->members && i < b->info.members; i++)
        r->devices[r->count - 1].members[i] = telemetry_open(b->members[i].info);
    return true;
}

bool rig_open(rig *r, const text_list *names, default_devices otherwise, bool verify_full, error *err) {
    r->console = console_new();
    if (r->ranks && names->count > 1)
        return fail(err, STATUS_USAGE, "--device takes one name under MPI, gpu or cpu; run once for each");
    const double start_s =
        clock_now_s(); /* finding the GPUs starts the driver, which is part of the first's start-up */
    text_list chosen = names->count ? (text_list){0} : choose_devices(r, otherwise);
    if (!names->count) names = &chosen;
    r->devices = allocate(names->count, sizeof *r->devices);
    bool ok = true;
    for (size_t i = 0; i < names->count && ok; i++)
        ok = add_device(r, names->items[i], i ? clock_now_s() : start_s, err);
    text_list_free(&chosen);
    r->auditor = auditor_new(verify_full);
    return ok;
}

static void close_device(const device *d) {
    telemetry_close(d->telemetry);
    for (size_t i = 0; i < MAX_MEMBERS; i++) telemetry_close(d->members[i]);
    d->backend->close(d->backend);
}

void rig_drop_repeats(rig *r) {
    size_t kept = 0;
    for (const device *d = r->devices; d < r->devices + r->count; d++) {
        size_t first = 0;
        while (first < kept && strcmp(r->devices[first].backend->info.id, d->backend->info.id) != 0) first++;
        if (first < kept)
            close_device(d);
        else
            r->devices[kept++] = *d;
    }
    r->count = kept;
}

void rig_close(rig *r) {
    console_clear(&r->console);
    for (size_t i = 0; i < r->count; i++) close_device(&r->devices[i]);
    free(r->devices);
    auditor_free(&r->auditor);
    text_list_free(&r->texts);
}
