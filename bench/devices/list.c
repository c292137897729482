#include "bench/devices/list.h"

#include "bench/devices/open.h"
#include "core/clock.h"
#include "cpu/host.h"

#include <stdlib.h>
#include <string.h>

static bool is_first_of_its_model(uint32_t index) {
    device_info card, earlier;
    error ignored = {0}; /* opening the card will report it */
    if (!gpu_describe(index, &card, &ignored)) return true;
    for (uint32_t i = 0; i < index; i++) {
        const bool described = gpu_describe(i, &earlier, &ignored);
        if (described && text_equal(card.name, earlier.name)) return false;
    }
    return true;
}

static void name_default_gpus(text_list *names, const device_request *request, uint32_t gpu_count) {
    text_list_add(names, text_format("gpu"));
    if (request->ranks) return;
    if (request->otherwise == EACH_MODEL_AND_CPU)
        for (uint32_t i = 1; i < gpu_count; i++)
            if (is_first_of_its_model(i)) text_list_add(names, text_format("gpu:%u", i));
    if (request->otherwise == FIRST_GPU_AND_CPU || request->otherwise == EACH_MODEL_AND_CPU)
        text_list_add(names, text_format("cpu"));
}

/* The CPU stands in only where there is no GPU at all. A GPU that is there but broken must not go unseen. */
static bool name_default_devices(text_list *names, const device_request *request, console *notices,
                                 error *err) {
    const gpu_survey gpus = gpu_look();
    if (gpus.count || request->otherwise == GPU_ALONE) {
        name_default_gpus(names, request, gpus.count);
        return true;
    }
    if (!gpus.absent)
        return fail(err, gpus.why.status,
                    "the GPU cannot be used: %s. To measure the CPU alone, give --device cpu",
                    gpus.why.message);
    console_notice(notices, "using the CPU alone, because %s", gpus.why.message);
    text_list_add(names, text_format("cpu"));
    return true;
}

static bool is_listed(const device_list *list, const backend *b) {
    for (size_t i = 0; i < list->count; i++)
        if (!strcmp(list->at[i]->info.id, b->info.id)) return true;
    return false;
}

static backend *open_on_ranks(ranks *all, const char *name, console *notices, error *err) {
    backend *b = ranks_open(all, name, err);
    if (b && ranks_sharing_cards(all))
        console_notice(notices, "%u of the %u ranks share a card with another; start one rank for each GPU",
                       ranks_sharing_cards(all), b->info.ranks);
    return b;
}

static bool open_each(device_list *list, const text_list *names, ranks *all, double start_s, console *notices,
                      error *err) {
    list->at = allocate(names->count, sizeof(backend *));
    for (size_t i = 0; i < names->count; i++) {
        const char *name = names->items[i];
        backend *b = all ? open_on_ranks(all, name, notices, err) : device_open(name, host_cores(), err);
        if (!b) return false;
        b->info.startup_s = clock_now_s() - start_s - b->info.telemetry_startup_s;
        if (is_listed(list, b)) {
            b->close(b);
        } else {
            list->at[list->count] = b;
            list->count++;
        }
        start_s = clock_now_s();
    }
    return true;
}

bool devices_open(device_list *list, const device_request *request, console *notices, error *err) {
    if (request->ranks && !ranks_check_names(request->names, err)) return false;
    /* Looking for GPUs starts the driver, which is part of the first one's start-up. */
    const double start_s = clock_now_s();
    if (request->names->count) return open_each(list, request->names, request->ranks, start_s, notices, err);
    text_list chosen = {0};
    if (name_default_devices(&chosen, request, notices, err))
        open_each(list, &chosen, request->ranks, start_s, notices, err);
    text_list_free(&chosen);
    return !err->status;
}

void devices_close(device_list *list) {
    for (size_t i = 0; i < list->count; i++) list->at[i]->close(list->at[i]);
    free((void *)list->at);
    *list = (device_list){0};
}

device_kinds devices_kinds(const device_list *list) {
    unsigned kinds = 0;
    for (size_t i = 0; i < list->count; i++) kinds |= list->at[i]->info.gpu ? ON_GPU : ON_CPU;
    return (device_kinds)kinds;
}
