#include "bench/sweep/sweep.h"

#include <stdlib.h>
#include <string.h>

static bool check_device(const rig *r, const row *w, error *err) {
    for (const device *d = r->devices; d < r->devices + r->count; d++) {
        const device_info *info = &d->backend->info;
        if (strcmp(info->id, w->device) != 0) continue;
        return !strcmp(info->name, w->device_name) ||
               fail(err, STATUS_USAGE,
                    "--resume: the file's %s is '%s', but here it is '%s'; start a new file", w->device,
                    w->device_name, info->name);
    }
    return fail(err, STATUS_USAGE,
                "--resume: the file has rows from %s (%s), which is not among this sweep's devices; "
                "name it with --device, or start a new file",
                w->device, w->device_name);
}

bool sweep_resume(rig *r, plan *p, const results *existing, error *err) {
    for (size_t i = 0; i < existing->count; i++)
        if (!check_device(r, &existing->rows[i], err)) return false;
    if (existing->count && !r->label) r->label = existing->rows[0].label;
    row_list done = {0};
    for (size_t i = 0; i < existing->count; i++) row_list_add(&done, &existing->rows[i]);
    row_list_sort(&done, row_order_configuration);
    size_t kept = 0;
    for (const plan_item *item = p->items; item < p->items + p->count; item++) {
        const row key = record_key(&r->devices[item->device].backend->info, &item->config);
        if (!row_list_find(&done, &key, row_order_configuration).count) p->items[kept++] = *item;
    }
    p->count = kept;
    free(done.at);
    return true;
}
