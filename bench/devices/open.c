#include "bench/devices/open.h"

#include "bench/devices/team.h"
#include "cpu/cpu.h"
#include "cpu/host.h"

bool device_check_present(const gpu_survey *gpus, uint32_t index, error *err) {
    if (index < gpus->count) return true;
    if (gpus->why.status) return fail(err, gpus->why.status, "%s", gpus->why.message);
    return fail(err, STATUS_USAGE, "the last GPU here is gpu:%u; pibench info lists them", gpus->count - 1);
}

static bool find_members(const char *name, address_list *members, error *err) {
    gpu_survey gpus = {0};
    if (name_mentions_gpu(name)) gpus = gpu_look();
    if (!name_parse(name, gpus.count, members, err)) return false;
    for (uint32_t i = 0; i < members->count; i++) {
        if (!members->at[i].gpu) continue;
        if (device_check_present(&gpus, members->at[i].index, err)) continue;
        error_prefix(err, "--device '%.100s'", name);
        return false;
    }
    return true;
}

static backend *open_member(device_address address, uint32_t threads, error *err) {
    if (!address.gpu) return cpu_open(threads);
    backend *card = gpu_open(address.index, err);
    if (!card) error_prefix(err, "gpu:%u", address.index);
    return card;
}

backend *device_open(const char *name, uint32_t cores, error *err) {
    address_list addresses = {0};
    if (!find_members(name, &addresses, err)) return NULL;
    const uint32_t cpus = (uint32_t)max_u64(addresses_count_cpus(&addresses), 1);
    /* Bound threads cannot leave their member's part of the cores, and a GPU's member has a part too. */
    const uint32_t parts = host_binds_threads() ? addresses.count : cpus;
    const uint32_t threads_each = (uint32_t)max_u64(cores / parts, 1);
    backend *members[MAX_MEMBERS] = {0};
    for (uint32_t i = 0; i < addresses.count; i++) {
        members[i] = open_member(addresses.at[i], threads_each, err);
        if (members[i]) continue;
        for (uint32_t opened = 0; opened < i; opened++) members[opened]->close(members[opened]);
        return NULL;
    }
    return addresses.count == 1 ? members[0] : team_open(members, addresses.count);
}
